/** The Java API: compare two files, or read one. */
@NullMarked
package dev.deltaload.diff;

import org.jspecify.annotations.NullMarked;
