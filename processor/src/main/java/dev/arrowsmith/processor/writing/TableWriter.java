package dev.arrowsmith.processor.writing;

/** Writes everything for the functions of one kind in a class. */
final class TableWriter {
  final Output output;

  TableWriter(Output output) {
    this.output = output;
  }

  void write() {}
}
