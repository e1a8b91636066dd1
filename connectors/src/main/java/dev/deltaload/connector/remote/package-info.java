/** Makes a store that outlives broken connections out of any protocol's sessions. */
@NullMarked
package dev.deltaload.connector.remote;

import org.jspecify.annotations.NullMarked;
