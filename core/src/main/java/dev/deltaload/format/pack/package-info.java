/** gzip, zstd and zip. */
@NullMarked
package dev.deltaload.format.pack;

import org.jspecify.annotations.NullMarked;
