/** Delimited text. */
@NullMarked
package dev.deltaload.format.csv;

import org.jspecify.annotations.NullMarked;
