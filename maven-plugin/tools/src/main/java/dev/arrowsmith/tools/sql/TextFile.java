package dev.arrowsmith.tools.sql;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.tools.ToolFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** A user's file of text: UTF-8, or what its byte order mark says. */
final class TextFile {
  /** Stands for bytes that do not decode. UTF-16 without a mark is full of it too. */
  private static final String NOT_TEXT = "\0";

  private final Path path;
  private final @Nullable CompressionCodec codec;
  private long lines;

  /** Fails on the first line that does not decode, which a strict decoder could not name. */
  TextFile(Path path, @Nullable CompressionCodec codec) throws IOException {
    this.path = path;
    this.codec = codec;
    try (BufferedReader text = open()) {
      for (String line = text.readLine(); line != null; line = text.readLine()) {
        lines++;
        if (line.contains(NOT_TEXT)) {
          throw failure(lines, "it is not UTF-8 text. Save the file with the encoding UTF-8.");
        }
      }
    }
  }

  BufferedReader open() throws IOException {
    InputStream stored = Files.newInputStream(path);
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(codec == null ? stored : codec.createInputStream(stored))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset = Charset.forName(requireNonNullElse(bytes.getBOMCharsetName(), "UTF-8"));
    Reader text =
        new InputStreamReader(
            bytes,
            charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith(NOT_TEXT));
    return new BufferedReader(text);
  }

  long lines() {
    return lines;
  }

  ToolFailure failure(long line, String cause) {
    return new ToolFailure("Cannot read line " + line + " of " + path + ": " + cause);
  }
}
