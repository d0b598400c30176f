package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;

/** The classes that generated code refers to. */
final class Api {
  private static final String KERNELS = "dev.arrowsmith.runtime.spi";
  private static final String GLUE = "dev.arrowsmith.spark.spi";

  static final ClassName ANALYSIS = ClassName.get("dev.arrowsmith.runtime", "Analysis");
  static final ClassName ALLOCATOR = ClassName.get("org.apache.arrow.memory", "BufferAllocator");
  static final ClassName FIELD_VECTOR = ClassName.get("org.apache.arrow.vector", "FieldVector");
  static final ClassName BATCH = FIELD_VECTOR.peerClass("VectorSchemaRoot");
  static final ClassName COLUMN = ClassName.get("org.apache.spark.sql", "Column");
  static final ClassName SPARK_SESSION = ClassName.get("org.apache.spark.sql", "SparkSession");

  static final ClassName BATCH_KERNEL = kernels("BatchKernel");
  static final ClassName CALL_SITE = kernels("CallSite");
  static final ClassName JAVA_FORMS = kernels("JavaForms");
  static final ClassName PARAMETER = kernels("Parameter");
  static final ClassName RESULT_LIMITS = kernels("ResultLimits");
  static final ClassName SIGNATURE = kernels("Signature");
  static final ClassName SLOTS = kernels("Slots");
  static final ClassName TABLE_KERNEL = kernels("TableKernel");
  static final ClassName TABLE_SIGNATURE = kernels("TableSignature");
  static final ClassName VALUES = kernels("Values");
  static final ClassName VALUE_TYPE = kernels("ValueType");
  static final ClassName VARIANTS = kernels("Variants");
  static final ClassName VECTOR_READER = kernels("VectorReader");
  static final ClassName VECTOR_WRITER = kernels("VectorWriter");

  static final ClassName FROM_SPARK = glue("FromSpark");
  static final ClassName GLUE_CALLS = glue("Glue");
  static final ClassName TO_SPARK = glue("ToSpark");

  private Api() {}

  static ClassName kernels(String name) {
    return ClassName.get(KERNELS, name);
  }

  static ClassName glue(String name) {
    return ClassName.get(GLUE, name);
  }
}
