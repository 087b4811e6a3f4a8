/* Turns states, from runs and from counterexamples, into the points that ICE learns from. */
#include "engine/ice/ice.h"

enum { MAX_POSITIVE = 260 };

static SamplePoint point_of_row(const Examples *examples, AttributeList attributes, Row row) {
    SamplePoint point = NEW(Wide, attributes.count + 1);
    for (int a = 0; a < attributes.count; a++) {
        if (!examples_evaluate(examples, row, attributes.at[a].term, NULL, &point[a]))
            return NULL;
    }
    return point;
}

Sample sample_new(Analysis *analysis, int loop, int level) {
    const Examples *examples = analysis->loops[loop].examples;
    Sample sample = {.attributes = attributes_choose(analysis, loop, level)};
    for (int r = 0; r < examples->rows.count; r += examples->rows.count / MAX_POSITIVE + 1) {
        SamplePoint point = point_of_row(examples, sample.attributes, examples->rows.at[r]);
        if (point)
            PUSH(sample.positive, point);
    }
    return sample;
}

SamplePoint sample_point_of_model(const Analysis *analysis, int loop, const Sample *sample, State state,
                                  const Model *model) {
    Row row;
    if (!examples_row_of_model(analysis, loop, state, model, &row))
        return NULL;
    return point_of_row(analysis->loops[loop].examples, sample->attributes, row);
}
