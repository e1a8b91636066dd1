/**
 * The run: pick, stage, prepare, compare, guard, deliver, settle. {@link
 * dev.deltaload.feed.run.SeriesRun} has the steps in order.
 */
@NullMarked
package dev.deltaload.feed.run;

import org.jspecify.annotations.NullMarked;
