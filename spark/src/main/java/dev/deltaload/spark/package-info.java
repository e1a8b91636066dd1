/** The comparison on Apache Spark: its command and its Java API. */
@NullMarked
package dev.deltaload.spark;

import org.jspecify.annotations.NullMarked;
