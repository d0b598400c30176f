package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.arrowsmith.processor.model.FunctionClass;
import dev.arrowsmith.processor.model.FunctionModel;
import java.util.List;
import java.util.function.Function;

/** Everything being written for one user's class. */
final class Output {
  final FunctionClass model;
  final ClassName owner;
  final GeneratedClass arrow;
  final GeneratedClass spark;
  final Descriptor descriptor;
  final Signatures signatures;
  final ArrowReads arrowReads;
  final ArrowWrites arrowWrites;
  final SparkReads sparkReads;
  final SparkWrites sparkWrites;
  private final Function<FunctionModel, String> memberNames;

  Output(FunctionClass model) {
    this.model = model;
    this.owner = model.owner();
    this.arrow = new GeneratedClass(model.arrowClass());
    this.spark = new GeneratedClass(model.sparkClass());
    this.descriptor = new Descriptor(owner);
    this.signatures = new Signatures(arrow);
    this.arrowReads = new ArrowReads(arrow);
    this.arrowWrites = new ArrowWrites(arrow);
    this.sparkReads = new SparkReads(spark);
    this.sparkWrites = new SparkWrites(spark);
    this.memberNames = model.memberNames();
    for (GeneratedClass generated : List.of(arrow, spark)) {
      generated.reserve(owner.topLevelClassName().simpleName());
      model.functions().forEach(function -> generated.reserve(memberName(function)));
    }
  }

  /** The name of the function's public generated methods. */
  String memberName(FunctionModel function) {
    return memberNames.apply(function);
  }

  /** A Javadoc link to one of the user's methods. */
  CodeBlock link(String method) {
    return CodeBlock.of("{@link $T#$N}", owner, method);
  }
}
