/* An XML file as a tree of elements, in the current arena. */
#ifndef HOLDFAST_CLI_DOCTOR_XML_H
#define HOLDFAST_CLI_DOCTOR_XML_H

#include "common/arena.h"

typedef struct XmlElement XmlElement;

struct XmlElement {
    const char *name;
    const char *text; /* its own, without blanks at either end */
    XmlElement *parent;
    LIST(XmlElement *) children;
};

/* The root element comes first, and the others follow in the file's order. */
typedef LIST(XmlElement *) XmlElements;

/* Returns NULL, or an error that names the place. */
const char *xml_read(const char *path, XmlElements *elements);

/* The first child of that name, or NULL. `element` may be NULL. */
const XmlElement *xml_child(const XmlElement *element, const char *name);
/* Its text, or "". */
const char *xml_child_text(const XmlElement *element, const char *name);

#endif
