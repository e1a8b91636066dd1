/** The pages for operators. Their templates are in {@code src/main/jte}. */
@NullMarked
package dev.deltaload.server.console;

import org.jspecify.annotations.NullMarked;
