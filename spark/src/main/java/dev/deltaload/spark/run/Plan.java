package dev.deltaload.spark.run;

import java.io.Serializable;
import java.util.List;

/** The files of both sides as the driver knew them when it made the rules, and how to cut them. */
record Plan(List<Outline> old, List<Outline> now, long splitSize) implements Serializable {}
