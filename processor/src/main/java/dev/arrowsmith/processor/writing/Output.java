package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.AggregateFunction;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.FunctionClass;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.ParameterModel;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything being written for one user's class. */
final class Output {
  /** The fields, packages and classes with which generated expressions start. */
  private static final List<String> NAMES_IN_EXPRESSIONS =
      List.of(
          Conversion.ZONE,
          "java",
          "org",
          "dev",
          "AggregateGlue",
          "Arrays",
          "BatchKernel",
          "CallSite",
          "FromSpark",
          "Glue",
          "List",
          "Long",
          "Slots",
          "TableGlue",
          "ToSpark",
          "Values");

  final FunctionClass model;
  final ClassName owner;
  final TypeName instance;
  final GeneratedClass arrow;
  final GeneratedClass spark;
  final Descriptor descriptor;
  final Signatures signatures;
  final ArrowReads arrowReads;
  final ArrowWrites arrowWrites;
  private @Nullable StateWriter state;

  Output(FunctionClass model) {
    this.model = model;
    this.owner = model.owner();
    this.instance = model.instanceType();
    this.arrow = new GeneratedClass(model.arrowClass(), owner);
    this.spark = new GeneratedClass(model.sparkClass(), owner);
    this.descriptor = new Descriptor(owner);
    this.signatures = new Signatures(owner, arrow);
    this.arrowReads = new ArrowReads(arrow);
    this.arrowWrites = new ArrowWrites(arrow);
    // The public names are reserved before any writer picks a free one.
    for (FunctionModel function : model.overloads().stream().flatMap(List::stream).toList()) {
      arrow.reserve(model.memberName(function));
      spark.reserve(model.memberName(function));
      model.adapters(function).keySet().forEach(spark::reserve);
    }
  }

  /** What the names of the function's generated classes start with. */
  String className(FunctionModel function) {
    return Names.capitalized(model.memberName(function));
  }

  /** A Javadoc link to the user's code. */
  CodeBlock link(FunctionModel function) {
    return function instanceof AggregateFunction && function.header().isClass()
        ? CodeBlock.of("{@link $T}", owner)
        : CodeBlock.of("{@link $T#$N}", owner, function.method().name());
  }

  /**
   * The state of the class as an aggregate, which its overloads share. It is written at first use.
   */
  StateWriter state(AggregateFunction function) {
    if (state == null) {
      state = new StateWriter(this, function);
      state.write();
    }
    return state;
  }

  /**
   * Names {@code parameters} so that they hide neither {@code taken} nor the start of a class name.
   */
  NameAllocator locals(List<? extends ParameterModel> parameters, String... taken) {
    Set<String> reserved = new HashSet<>(NAMES_IN_EXPRESSIONS);
    Collections.addAll(reserved, taken);
    reserved.add(owner.canonicalName().split("\\.", 2)[0]);
    reserved.add(owner.topLevelClassName().simpleName());
    NameAllocator names = new NameAllocator();
    // Without a tag, each name would draw a random UUID.
    reserved.forEach(name -> names.newName(name, name));
    parameters.forEach(parameter -> names.newName(parameter.javaName(), parameter));
    return names;
  }
}
