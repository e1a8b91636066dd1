/** The process behind {@code deltaload serve}. */
@NullMarked
package dev.deltaload.server;

import org.jspecify.annotations.NullMarked;
