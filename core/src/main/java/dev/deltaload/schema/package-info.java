/** Reads an XSD or a JSON Schema, and checks records against it. */
@NullMarked
package dev.deltaload.schema;

import org.jspecify.annotations.NullMarked;
