/* Builds a tree from what Expat reads. Nothing outside the file is fetched. */
#include "cli/doctor/xml.h"

#include "common/fs.h"

#include <errno.h>
#include <expat.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define XML_BLANKS " \t\r\n"

typedef struct {
    XmlElements *elements;
    XmlElement *open;
} Builder;

static void start_element(void *data, const char *name, const char **attributes) {
    (void)attributes;
    Builder *builder = data;
    XmlElement *element = NEW(XmlElement, 1);
    *element = (XmlElement){.name = arena_format("%s", name), .text = "", .parent = builder->open};
    if (builder->open)
        PUSH(builder->open->children, element);
    PUSH(*builder->elements, element);
    builder->open = element;
}

static void add_text(void *data, const char *text, int length) {
    XmlElement *element = ((Builder *)data)->open;
    const char *joined = arena_format("%s%.*s", element->text, length, text);
    element->text = joined + strspn(joined, XML_BLANKS);
}

static void end_element(void *data, const char *name) {
    (void)name;
    Builder *builder = data;
    const char *text = builder->open->text;
    int length = (int)strlen(text);
    while (length > 0 && strchr(XML_BLANKS, text[length - 1]))
        length--;
    builder->open->text = arena_format("%.*s", length, text);
    builder->open = builder->open->parent;
}

/* Expat knows no encoding such as windows-1252. Only ASCII matters to our callers, so any is read as Latin-1. */
static int describe_encoding(void *data, const char *name, XML_Encoding *encoding) {
    (void)data;
    (void)name;
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        encoding->map[byte] = byte;
    return XML_STATUS_OK;
}

const char *xml_read(const char *path, XmlElements *elements) {
    size_t size;
    char *bytes = fs_read_file(path, &size);
    if (!bytes || size > INT_MAX) {
        const char *cause = strerror(bytes ? EFBIG : errno);
        free(bytes);
        return arena_format("%s: %s", path, cause);
    }
    Builder builder = {.elements = elements};
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        abort();
    XML_SetUserData(parser, &builder);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetUnknownEncodingHandler(parser, describe_encoding, NULL);
    /* Maven allows HTML's entities, such as &oslash;. With a DTD that it has not seen, Expat passes over them. */
    XML_UseForeignDTD(parser, XML_TRUE);
    const char *error = NULL;
    if (XML_Parse(parser, bytes, (int)size, XML_TRUE) != XML_STATUS_OK)
        error = arena_format("%s:%lu: %s", path, (unsigned long)XML_GetCurrentLineNumber(parser),
                             XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    free(bytes);
    return error;
}

const XmlElement *xml_child(const XmlElement *element, const char *name) {
    for (int i = 0; element && i < element->children.count; i++) {
        if (strcmp(element->children.at[i]->name, name) == 0)
            return element->children.at[i];
    }
    return NULL;
}

const char *xml_child_text(const XmlElement *element, const char *name) {
    const XmlElement *child = xml_child(element, name);
    return child ? child->text : "";
}
