// From a file's values to the attributes of nodes.
#ifndef TRP_ATTRIBUTE_H
#define TRP_ATTRIBUTE_H

#include "formats/common/field.h"
#include "world/builder.h"

/// Reads a value as an attribute of that kind. A reference is read as a whole number, for the caller to resolve.
trp_attribute trp_attribute_of(const char *name, trp_attribute_kind kind, trp_field value);

/// Gives a node that attribute, if the file has the value.
void trp_keep_field(trp_builder *builder, trp_node *node, const char *name, trp_attribute_kind kind, trp_field value);

/// Gives a node a number that was worked out, as an integer if it is whole.
void trp_keep_number(trp_builder *builder, trp_node *node, const char *name, double number);

#endif
