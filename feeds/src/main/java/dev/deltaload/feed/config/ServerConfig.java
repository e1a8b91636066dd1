package dev.deltaload.feed.config;

import org.jspecify.annotations.Nullable;

/** How {@code deltaload serve} listens. */
public record ServerConfig(@Nullable String host, @Nullable Integer port) {}
