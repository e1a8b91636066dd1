/** Times whole processes in turn, checks their answers and reports the ratios. */
@NullMarked
package dev.deltaload.bench.race;

import org.jspecify.annotations.NullMarked;
