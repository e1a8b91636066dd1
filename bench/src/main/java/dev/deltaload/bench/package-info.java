/** The benchmark command. */
@NullMarked
package dev.deltaload.bench;

import org.jspecify.annotations.NullMarked;
