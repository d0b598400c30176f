package dev.arrowsmith.spark.internal.aggregate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.spark.internal.catalyst.Codegen;
import dev.arrowsmith.spark.internal.catalyst.JavaExpression;
import dev.arrowsmith.spark.internal.catalyst.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Loads a group's fields into the scratch instance and calls one of the user's methods. Its
 * children are those fields and then the method's inputs.
 */
@SuppressWarnings("serial")
final class ScratchStep extends JavaExpression<Scratch> {
  /** The method to call. */
  enum Action {
    /** Takes the children of the call, and gives the buffer's first slot. */
    ADD,
    /** Takes another buffer, and gives the buffer's first slot. */
    MERGE,
    /** Takes nothing, and gives the function's result. */
    RESULT
  }

  private final Action action;
  private final boolean tagged;
  private final int fields;
  private final boolean[] skipsNull;

  ScratchStep(
      Scratch scratch,
      Action action,
      boolean tagged,
      List<Expression> fields,
      List<Expression> inputs) {
    super(scratch, Stream.concat(fields.stream(), inputs.stream()).toList());
    this.action = action;
    this.tagged = tagged;
    this.fields = fields.size();
    this.skipsNull = scratch.call().skipsNull();
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    @Nullable Object[] values = new Object[children().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = child(i).eval(row);
    }
    details.invoke("load", Arrays.copyOf(values, fields));
    if (action == Action.RESULT) {
      return details.entry().loadedResult();
    } else if (action == Action.MERGE) {
      if (tagged) {
        details.entry().requireLayout((long) requireNonNull(values[fields]));
      }
      details.invoke(
          "mergeFields", Arrays.copyOfRange(values, values.length - fields, values.length));
    } else if (IntStream.range(0, skipsNull.length)
        .noneMatch(i -> skipsNull[i] && values[fields + i] == null)) {
      details.invoke("addRow", Arrays.copyOfRange(values, fields, values.length - 1));
    }
    return tagged ? details.tag() : details.invoke("field0");
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String entry = details.variable(context);
    List<ExprCode> values = Trees.children(this).stream().map(c -> c.genCode(context)).toList();
    List<ExprCode> inputs = values.subList(fields, values.size());
    StringBuilder source = new StringBuilder();
    values.forEach(value -> source.append(value.code()).append('\n'));
    source.append("%s.load(%s);\n".formatted(entry, unboxed(values.subList(0, fields))));
    if (action == Action.RESULT) {
      source.append(Codegen.unbox(context, result, dataType(), entry + ".loadedResult()"));
      return Codegen.with(result, source.toString());
    }
    source.append(action == Action.ADD ? add(entry, inputs) : merge(entry, inputs));
    String first = tagged ? details.tag() + "L" : entry + ".field0()";
    source.append(
        "%s %s = %s;".formatted(CodeGenerator.javaType(dataType()), result.value(), first));
    return new ExprCode(Codegen.block(source.toString()), FalseLiteral$.MODULE$, result.value());
  }

  private String add(String entry, List<ExprCode> inputs) {
    List<String> present = new ArrayList<>();
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      ExprCode input = inputs.get(i);
      if (skipsNull[i]) {
        present.add("!" + input.isNull());
        arguments.add(input.value().toString());
      } else {
        arguments.add(Codegen.box(input, child(fields + i).dataType()));
      }
    }
    return "if (%s) {\n%s.addRow(%s);\n}\n"
        .formatted(
            String.join(" && ", present),
            entry,
            String.join(", ", arguments.subList(0, arguments.size() - 1)));
  }

  private String merge(String entry, List<ExprCode> other) {
    if (!tagged) {
      return "%s.mergeFields(%s);\n".formatted(entry, unboxed(other));
    }
    return """
        if (%2$s != %3$sL) {
          %1$s.requireLayout(%2$s);
        }
        %1$s.mergeFields(%4$s);
        """
        .formatted(
            entry, other.get(0).value(), details.tag(), unboxed(other.subList(1, other.size())));
  }

  private static String unboxed(List<ExprCode> values) {
    return values.stream().map(value -> value.value().toString()).collect(joining(", "));
  }

  @Override
  public DataType dataType() {
    if (action == Action.RESULT) {
      return details.call().resultType();
    }
    return tagged ? DataTypes.LongType : child(0).dataType();
  }

  @Override
  public boolean nullable() {
    return action == Action.RESULT;
  }

  @Override
  protected Expression withChildren(List<Expression> children) {
    return new ScratchStep(
        details,
        action,
        tagged,
        children.subList(0, fields),
        children.subList(fields, children.size()));
  }

  @Override
  public String toString() {
    return details.call().name() + "." + action + children().mkString("(", ", ", ")");
  }
}
