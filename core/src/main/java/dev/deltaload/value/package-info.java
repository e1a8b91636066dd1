/** Value types: what a column's text means, and the one spelling that equal values share. */
@NullMarked
package dev.deltaload.value;

import org.jspecify.annotations.NullMarked;
