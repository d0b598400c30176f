package dev.arrowsmith.processor.writing;

/** Writes everything for the functions of one kind in a class. */
final class AggregateWriter {
  final Output output;

  AggregateWriter(Output output) {
    this.output = output;
  }

  void write() {}
}
