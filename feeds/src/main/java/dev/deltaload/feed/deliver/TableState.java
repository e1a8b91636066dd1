package dev.deltaload.feed.deliver;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a table stands, for one series.
 *
 * @param hasRows whether it exists and holds a live row of the series
 * @param token that of the last delivery of this feed and series that it committed
 * @param time the latest snapshot time of those deliveries
 */
public record TableState(
    boolean exists, boolean hasRows, @Nullable String token, @Nullable Instant time) {}
