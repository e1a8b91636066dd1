/** The workloads, and the programs that compete on them. */
@NullMarked
package dev.deltaload.bench.suite;

import org.jspecify.annotations.NullMarked;
