/** The REST API and the metrics. */
@NullMarked
package dev.deltaload.server.api;

import org.jspecify.annotations.NullMarked;
