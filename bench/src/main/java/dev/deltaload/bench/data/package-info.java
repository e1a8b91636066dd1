/** Seeded pairs of snapshots whose delta is known. */
@NullMarked
package dev.deltaload.bench.data;

import org.jspecify.annotations.NullMarked;
