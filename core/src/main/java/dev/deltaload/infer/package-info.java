/** Works out a sample's columns, types and key, and writes them as an XSD or a JSON Schema. */
@NullMarked
package dev.deltaload.infer;

import org.jspecify.annotations.NullMarked;
