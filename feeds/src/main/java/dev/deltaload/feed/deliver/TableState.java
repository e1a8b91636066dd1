package dev.deltaload.feed.deliver;

import org.jspecify.annotations.Nullable;

/**
 * How a table stands, for one series.
 *
 * @param hasRows whether it exists and holds a live row of the series
 * @param token that of the last delivery of this feed and series that it committed
 */
public record TableState(boolean exists, boolean hasRows, @Nullable String token) {}
