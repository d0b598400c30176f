package dev.arrowsmith.it.bench;

/** The process in which a contender runs. */
enum Engine {
  SPARK,
  COMET,
  PYSPARK
}
