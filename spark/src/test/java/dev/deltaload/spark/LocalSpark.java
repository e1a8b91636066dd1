package dev.deltaload.spark;

import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/** The one Spark that all tests share. It stops with the JVM. */
final class LocalSpark {
  static final SparkContext CONTEXT =
      new SparkContext(
          new SparkConf()
              .setMaster("local[2,2]")
              .setAppName("tests")
              .set("spark.ui.enabled", "false")
              .set("spark.driver.host", "127.0.0.1")
              .set("spark.hadoop.fs.flaky.impl", FlakyFileSystem.class.getName()));

  private LocalSpark() {}
}
