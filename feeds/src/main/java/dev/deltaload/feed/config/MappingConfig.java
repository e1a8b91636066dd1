package dev.deltaload.feed.config;

import java.util.List;

/** The way from the source's columns and codes to the target's. */
public record MappingConfig(List<String> select, List<String> drop) implements Inline {}
