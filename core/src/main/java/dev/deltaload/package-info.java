/** The words of Deltaload: inputs, options, records, changes and errors. */
@NullMarked
package dev.deltaload;

import org.jspecify.annotations.NullMarked;
