package dev.arrowsmith.tools.sql;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.Writer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** JSON objects, one after another or in arrays, however they are spread over lines. */
final class Json implements TextFormat {
  /** Spark too accepts single quotes and NaN. */
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .rootValueSeparator("\n")
          .build();

  @Override
  public void copy(TextFile file, Writer copy) throws IOException {
    try (JsonParser in = JSON.createParser(file.open());
        JsonGenerator out = JSON.createGenerator(copy)) {
      try {
        for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
          if (token == JsonToken.START_OBJECT) {
            out.copyCurrentStructure(in);
          } else if (token.isScalarValue() || in.getParsingContext().getNestingDepth() > 1) {
            throw file.failure(
                in.currentTokenLocation().getLineNr(),
                "a row must be a JSON object, as in {\"name\": \"Ada\"}.");
          }
        }
      } catch (JsonProcessingException malformed) {
        throw file.failure(
            in.currentLocation().getLineNr(),
            "it is not valid JSON. " + malformed.getOriginalMessage());
      }
    }
  }

  @Override
  public Dataset<Row> read(SparkSession spark, String... copies) {
    return spark.read().option("mode", "FAILFAST").json(copies);
  }
}
