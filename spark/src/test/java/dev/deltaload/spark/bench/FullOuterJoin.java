package dev.deltaload.spark.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The benchmark's peer: the usual DataFrame comparison, in one pass. It does less than Deltaload:
 * it looks for no duplicates, and keeps no order. It lives here so that the benchmark builds
 * without Spark.
 */
public final class FullOuterJoin {
  private FullOuterJoin() {}

  /**
   * Takes the old file, the new file, the key's columns, the folder to write, and whether fields
   * hold line breaks, which makes Spark give each file to one task.
   */
  public static void main(String[] args) throws IOException, InterruptedException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    DataFrameReader csv =
        spark
            .read()
            .option("header", true)
            .option("escape", "\"")
            .option("mode", "FAILFAST")
            .option("multiLine", args[4]);
    String[] key = args[2].split(",", -1);
    Column op =
        when(col("old").isNull(), "added")
            .when(col("new").isNull(), "deleted")
            .otherwise("changed");
    Observation counts = new Observation();
    read(csv, args[0], key, "old")
        .join(read(csv, args[1], key, "new"), key, "full_outer")
        .where(not(col("old").eqNullSafe(col("new"))))
        .withColumn("op", op)
        .withColumn("record", when(col("new").isNull(), col("old")).otherwise(col("new")))
        .observe(counts, count("added"), count("changed"), count("deleted"))
        .select("op", Stream.concat(Stream.of(key), Stream.of("record.*")).toArray(String[]::new))
        .write()
        .option("header", true)
        .option("escape", "\"")
        .csv(args[3]);
    Map<String, Object> found = counts.getAsJava();
    Files.writeString(
        Path.of(args[3], "_summary.json"),
        "{\"added\": %s, \"changed\": %s, \"deleted\": %s}"
            .formatted(found.get("added"), found.get("changed"), found.get("deleted")));
    spark.stop();
  }

  /** The key's columns, and all others as one. */
  private static Dataset<Row> read(DataFrameReader csv, String file, String[] key, String name) {
    Dataset<Row> table = csv.csv(file);
    String[] values =
        Stream.of(table.columns()).filter(it -> !List.of(key).contains(it)).toArray(String[]::new);
    Column[] columns = Stream.of(values).map(table::col).toArray(Column[]::new);
    return table.withColumn(name, struct(columns)).drop(values);
  }

  private static Column count(String op) {
    return count_if(col("op").equalTo(lit(op))).as(op);
  }
}
