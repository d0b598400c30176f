package dev.arrowsmith.tools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The messages that the plugin's page shows. */
public final class Manual {
  private Manual() {}

  /** The first block marked {@code failure} below {@code heading}. */
  public static String failure(String heading) throws IOException {
    return Pattern.compile("(?s)# " + heading + "\n.*?```failure\n(.*?)\n```")
        .matcher(Files.readString(Path.of("../../docs/maven-plugin.md")))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
