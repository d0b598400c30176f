package com.acme;

import com.fasterxml.jackson.databind.cfg.PackageVersion;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import dev.arrowsmith.ArrowUdf;
import java.io.IOException;

/** Uses a library of which Spark has another version. */
public class Fields {
  @ArrowUdf
  static String firstField(String line) throws IOException {
    String[] fields = new CsvMapper().readValue(line, String[].class);
    return fields[0] + " by Jackson " + PackageVersion.VERSION;
  }
}
