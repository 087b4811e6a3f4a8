package holdfast.javac;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.Trees;
import holdfast.javac.internal.JavacInternals;
import holdfast.javac.json.Json;
import holdfast.javac.json.JsonWriter;
import holdfast.javac.lower.Policy;
import holdfast.javac.lower.Unit;
import holdfast.javac.splice.Splicer;
import holdfast.javac.splice.SupportClass;
import holdfast.javac.suggest.Accessors;
import holdfast.javac.suggest.ParsedSources;
import holdfast.javac.suggest.Suggestions;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Takes one top-level class through the pipeline: settings, lowering, the engine, splicing, and its support class. */
final class Instrumenter implements AutoCloseable {
    private static final int MOST_REPLIES = 3;

    private final JavacTask task;
    private final JavacInternals javac;
    private final Arguments arguments;
    private final Report report;
    private final Set<TypeElement> needingSupport = new HashSet<>();
    private final Map<TypeElement, String> tracePaths = new HashMap<>();
    private final ParsedSources sources = new ParsedSources();
    private final ConstantSources constants = new ConstantSources();
    private EngineLink engine;
    private int parsedClasses;
    private boolean isStrict;
    private boolean hasRaisedError;
    private boolean hasChangedTrees;

    Instrumenter(JavacTask task, JavacInternals javac, Arguments arguments, Report report) {
        this.task = task;
        this.javac = javac;
        this.arguments = arguments;
        this.report = report;
    }

    void noteParsed(CompilationUnitTree source) {
        parsedClasses += source.getTypeDecls().size();
        sources.add(source);
        constants.noteParsed(source);
    }

    void instrument(CompilationUnitTree source, TypeElement type) throws IOException {
        ClassTree tree = declarationOf(source, type);
        if (tree == null) {
            return;
        }
        if (engine == null) {
            engine = new EngineLink(arguments);
        }
        Json settings = engine.settingsFor(pathOf(source));
        isStrict |= settings.get("strict").isTrue();
        noteNotice(settings);
        // An excluded class gets a record too, which says so. Else a comparison could not tell it from one not built.
        boolean isRecorded = settings.get("records").isTrue() && arguments.get("dump") == null;
        if (isRecorded || settings.get("enabled").isTrue()) {
            instrument(source, tree, type, settings);
        }
    }

    static String pathOf(CompilationUnitTree source) {
        return new File(source.getSourceFile().getName()).getAbsolutePath();
    }

    private void instrument(CompilationUnitTree source, ClassTree tree, TypeElement type, Json settings)
            throws IOException {
        boolean isEnabled = settings.get("enabled").isTrue();
        boolean hasFilter = settings.get("filters-functions").isTrue();
        Predicate<String> isIncluded = name -> isEnabled && (!hasFilter || engine.wantsFunction(name));
        Policy policy = policyOf(settings);
        Unit unit = new Unit(tree, JavacInternals.linesOf(source), task, policy, isIncluded);
        if (isEnabled) {
            report.countClass(unit.loopCount());
        }
        javac.enterClass(
                type, type.getSimpleName() + SupportClass.SUFFIX, type.getSimpleName() + SupportClass.TRACER_SUFFIX);
        Suggestions suggestions = policy.asksModel()
                ? new Suggestions(task, javac, tree, unit, sources, policy.purpose() == Policy.Purpose.ANNOTATE)
                : null;
        if (suggestions != null) {
            suggestions.offer(source);
        }

        Map<String, Object> json =
                unit.toJson(pathOf(source), type.getQualifiedName().toString());
        json.put("parts", classesOf(source));
        if (arguments.get("dump") != null) {
            if (policy.purpose() == Policy.Purpose.PROVE) {
                json.put(
                        "leaves_out",
                        new Probes(javac, new Accessors(task), Splicer.Options.of(settings))
                                .loopsWithNoPlace(tree, unit, json));
            }
            dump(json, suggestions);
        } else if (!unit.functions().isEmpty() || policy.everyFunction()) {
            if (settings.get("records").isTrue()) {
                json.put("includes", constants.of(source, tree));
                json.putAll(CompileOptions.of(javac));
            }
            // A class that has lost its last method must replace its record too.
            Json plan = planFor(json, suggestions);
            try {
                warnOf(source, plan);
                noteTrace(source, type, plan);
                splice(type, unit, plan, suggestions, Splicer.Options.of(settings));
            } finally {
                correctRecord(source, tree, plan);
            }
        }
    }

    /** A test class is left without its probes. */
    private void noteTrace(CompilationUnitTree source, TypeElement type, Json plan) {
        if (plan.get("trace").isPresent() && !arguments.isTest(pathOf(source))) {
            tracePaths.put(type, plan.get("trace").get("path").text());
        }
    }

    private void warnOf(CompilationUnitTree source, Json plan) {
        for (Json warning : plan.get("warnings").elements()) {
            report.warn(
                    source.getSourceFile().getName(),
                    warning.get("line").number(),
                    warning.get("text").text());
        }
    }

    /** The engine wrote the record as if every check of the plan would go in. */
    private void correctRecord(CompilationUnitTree source, ClassTree tree, Json plan) throws IOException {
        if (!plan.get("record").isPresent()) {
            return;
        }
        String record = plan.get("record").text();
        if (arguments.get("records") != null) {
            Files.writeString(Path.of(arguments.get("records")), record + "\n", APPEND);
        }
        if (arguments.isTest(pathOf(source))) {
            noteNotice(engine.markAsTest(record));
        }
        Map<String, Object> reasons = new LinkedHashMap<>();
        for (Json check : Injected.missingFrom(tree, plan.get("checks").elements())) {
            if (check.get("result").isPresent()) {
                reasons.put(check.get("result").text(), Injected.NO_PLACE);
            }
        }
        if (!reasons.isEmpty()) {
            noteNotice(engine.leaveOut(record, reasons));
        }
    }

    /** For a proof the model gets the source too, but is asked only for lemmas, which the engine does itself. */
    private void dump(Map<String, Object> unit, Suggestions suggestions) throws IOException {
        if (suggestions != null && arguments.purpose() != Policy.Purpose.PROVE) {
            Json plan = planFor(new LinkedHashMap<>(unit), suggestions);
            unit.put("suggested", suggestions.spell(plan.get("checks").elements()));
        }
        Files.writeString(Path.of(arguments.get("dump")), JsonWriter.write(unit) + "\n", CREATE, APPEND);
    }

    /** The engine answers with a model's suggestions until they all have verdicts, which are left in the unit. */
    private Json planFor(Map<String, Object> unit, Suggestions suggestions) throws IOException {
        for (int replies = 1; replies <= MOST_REPLIES; replies++) {
            Json reply = engine.planFor(unit);
            if (reply.get("format").isPresent()) {
                noteNotice(reply);
            } else {
                report.failure(reply.get("notice").text(), Report.Loss.ALL_CHECKS);
            }
            if (reply.get("dry_run").isPresent()) {
                report.showRequests(reply.get("dry_run").text());
            }
            if (suggestions == null || !reply.get("suggestions").isPresent()) {
                return reply;
            }
            unit.put("state", reply.get("state").text());
            unit.put("verdicts", suggestions.judge(reply.get("suggestions").elements()));
        }
        throw new IOException("the engine kept asking about suggestions");
    }

    /** Null for a package or module declaration. */
    private static ClassTree declarationOf(CompilationUnitTree source, TypeElement type) {
        for (Tree declaration : source.getTypeDecls()) {
            if (declaration instanceof ClassTree tree && type.equals(JavacInternals.elementOf(tree))) {
                return tree;
            }
        }
        return null;
    }

    static List<String> classesOf(CompilationUnitTree source) {
        String prefix = source.getPackageName() == null ? "" : source.getPackageName() + ".";
        List<String> names = new ArrayList<>();
        for (Tree declaration : source.getTypeDecls()) {
            if (declaration instanceof ClassTree tree) {
                names.add(prefix + tree.getSimpleName());
            }
        }
        return names;
    }

    private Policy policyOf(Json settings) {
        Policy.Purpose purpose = arguments.purpose();
        return new Policy(
                purpose,
                settings.get("unshared-heap").isTrue(),
                settings.get("necessary").isTrue() && purpose == Policy.Purpose.BUILD
                        || purpose == Policy.Purpose.ANNOTATE,
                settings.get("contracts").isTrue() || purpose == Policy.Purpose.ANNOTATE,
                settings.get("every-function").isTrue(),
                settings.get("model").isTrue() && settings.get("enabled").isTrue(),
                parsedClasses == 1 && purpose == Policy.Purpose.PROVE);
    }

    private void noteNotice(Json answer) {
        if (answer.get("notice").isPresent()) {
            report.notice(answer.get("notice").text());
        }
    }

    /** Every check is built before any is put in, so that a malformed plan leaves the class as it was. */
    private void splice(TypeElement type, Unit unit, Json plan, Suggestions suggestions, Splicer.Options options) {
        Map<Integer, Splicer> splicers = new TreeMap<>();
        Accessors accessors = new Accessors(task);
        for (Json check : plan.get("checks").elements()) {
            if (check.get("probe").isPresent() && !tracePaths.containsKey(type)) {
                continue;
            }
            int index = check.get("function").number();
            Unit.Lowered lowered = unit.functions().get(index);
            if (!splicers.containsKey(index)) {
                splicers.put(index, new Splicer(javac, accessors, lowered.function(), lowered.sites(), options));
            }
            if (!check.get("slot").isPresent()) {
                splicers.get(index).add(check);
            } else if (suggestions != null) {
                suggestions.take(check).ifPresent(valid -> splicers.get(index).add(check, valid));
            }
        }
        for (Splicer splicer : splicers.values()) {
            hasChangedTrees = true;
            splicer.apply();
            report.countChecks(splicer.checkCount(), splicer.loopCount());
            report.countSuggested(splicer.suggestedCount());
            if (splicer.checkCount() + splicer.suggestedCount() > 0) {
                needingSupport.add(type);
            }
        }
    }

    /** Called when javac has written a class file. */
    void writeSupportFor(TypeElement type, JavaFileObject source) throws IOException {
        if (!needingSupport.remove(type)) {
            return;
        }
        String name = type.getQualifiedName().toString();
        writeBeside(type, source, name + SupportClass.SUFFIX, SupportClass.checksFor(name));
        if (tracePaths.containsKey(type)) {
            byte[] tracer = SupportClass.tracerFor(name, tracePaths.remove(type));
            writeBeside(type, source, name + SupportClass.TRACER_SUFFIX, tracer);
        }
    }

    private void writeBeside(TypeElement type, JavaFileObject source, String name, byte[] bytes) throws IOException {
        JavaFileManager files = javac.fileManager();
        JavaFileManager.Location location = StandardLocation.CLASS_OUTPUT;
        if (files.hasLocation(StandardLocation.MODULE_SOURCE_PATH)) {
            String module =
                    task.getElements().getModuleOf(type).getQualifiedName().toString();
            location = files.getLocationForModule(location, module);
        }
        JavaFileObject target = files.getJavaFileForOutput(location, name, JavaFileObject.Kind.CLASS, source);
        try (OutputStream output = target.openOutputStream()) {
            output.write(bytes);
        }
    }

    /** Under the strict setting, makes the notice an error of the file at hand. */
    void enforceStrict(TaskEvent event) {
        CompilationUnitTree source = event.getCompilationUnit();
        if (isStrict && report.notice() != null && !hasRaisedError && source != null) {
            hasRaisedError = true;
            Trees.instance(task).printMessage(Diagnostic.Kind.ERROR, "holdfast: " + report.notice(), source, source);
        }
    }

    boolean hasRaisedError() {
        return hasRaisedError;
    }

    boolean hasChangedTrees() {
        return hasChangedTrees;
    }

    @Override
    public void close() {
        if (engine != null) {
            engine.close();
        }
    }
}
