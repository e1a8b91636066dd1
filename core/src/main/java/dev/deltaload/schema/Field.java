package dev.deltaload.schema;

/** A member of a record, or of a nested value. */
record Field(String name, Shape shape, boolean required) {}
