package dev.arrowsmith.it.bench;

import dev.arrowsmith.it.bench.model.Engine;
import java.util.EnumMap;
import java.util.Map;

/** A worker for each engine, started at its first use. */
final class Workers implements AutoCloseable {
  private final Launcher launcher;
  private final Map<Engine, WorkerProcess> running = new EnumMap<>(Engine.class);

  Workers(Launcher launcher) {
    this.launcher = launcher;
  }

  WorkerProcess of(Engine engine) {
    running.values().removeIf(worker -> !worker.handle().isAlive());
    return running.computeIfAbsent(engine, launcher::start);
  }

  @Override
  public void close() {
    running.values().forEach(WorkerProcess::close);
  }
}
