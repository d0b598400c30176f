package dev.arrowsmith.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.arrowsmith.it.bench.model.BenchmarkFailure;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A running worker. It is idle between requests, so it takes no time from the others. */
final class WorkerProcess implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Process process;
  private final Path log;

  WorkerProcess(ProcessBuilder command, Path log) {
    this.log = log;
    try {
      process = command.redirectError(ProcessBuilder.Redirect.appendTo(log.toFile())).start();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  WorkerReply ask(WorkerRequest request) {
    try {
      process.outputWriter(UTF_8).append(JSON.writeValueAsString(request)).append('\n').flush();
      BufferedReader output = process.inputReader(UTF_8);
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(WorkerReply.MARK)) {
          WorkerReply reply =
              JSON.readValue(line.substring(WorkerReply.MARK.length()), WorkerReply.class);
          if (reply.error() != null) {
            String summary =
                reply
                    .error()
                    .lines()
                    .filter(text -> !text.matches("\t+at .*"))
                    .collect(joining("\n"));
            Files.writeString(log.resolveSibling("failure.log"), reply.error());
            throw new BenchmarkFailure(request.contender() + " failed: " + summary);
          }
          return reply;
        }
        System.out.println(line);
      }
      throw new EOFException("no reply");
    } catch (IOException failure) {
      throw new BenchmarkFailure(
          "The process of %s is gone (%s). See %s"
              .formatted(request.contender(), failure.getMessage(), log));
    }
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  @Override
  public void close() {
    List<ProcessHandle> tree = Stream.concat(Stream.of(handle()), process.descendants()).toList();
    tree.forEach(ProcessHandle::destroy);
    process.onExit().join();
  }
}
