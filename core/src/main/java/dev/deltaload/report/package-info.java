/** Shows a delta to people: hints, a table for the terminal, and HTML. */
@NullMarked
package dev.deltaload.report;

import org.jspecify.annotations.NullMarked;
