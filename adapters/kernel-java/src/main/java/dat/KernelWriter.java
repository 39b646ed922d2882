package dat;

import com.fasterxml.jackson.databind.JsonNode;
import dat.AdapterProtocol.Unsupported;
import io.delta.kernel.DataWriteContext;
import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.exceptions.ConcurrentTransactionException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.transaction.DataLayoutSpec;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The writer operations. */
record KernelWriter(Engine engine) {
  private static final String ENGINE_INFO = "dat";

  /** The rows of a batch that have these partition values. */
  private record Partition(Map<String, Literal> values, boolean[] rows) {}

  void create(Request request) throws IOException {
    StructType schema = DataTypeJsonSerDe.deserializeStructType(request.get("schema").toString());
    Map<String, String> properties = request.textsByName("properties");
    properties.putAll(featureProperties(request.texts("features")));
    var builder =
        TableManager.buildCreateTableTransaction(request.text("table"), schema, ENGINE_INFO)
            .withTableProperties(properties);
    if (request.has("partitionBy")) {
      List<Column> columns = request.texts("partitionBy").stream().map(Column::new).toList();
      builder = builder.withDataLayoutSpec(DataLayoutSpec.partitioned(columns));
    } else if (request.has("clusterBy")) {
      builder = builder.withDataLayoutSpec(DataLayoutSpec.clustered(clusteringColumns(request)));
    }
    commit(builder.build(engine), List.of());
  }

  void append(Request request) throws IOException, Unsupported {
    append(request, latest(request).buildUpdateTableTransaction(ENGINE_INFO, Operation.WRITE).build(engine));
  }

  void appendOnce(Request request) throws IOException, Unsupported {
    var builder =
        latest(request)
            .buildUpdateTableTransaction(ENGINE_INFO, Operation.WRITE)
            .withTransactionId(request.text("appId"), request.get("appVersion").asLong());
    Transaction transaction;
    try {
      transaction = builder.build(engine);
    } catch (ConcurrentTransactionException reached) {
      // This is how the kernel says that the table has this version of the application already.
      return;
    }
    append(request, transaction);
  }

  private void append(Request request, Transaction transaction) throws IOException, Unsupported {
    Row state = transaction.getTransactionState(engine);
    List<Row> actions = new ArrayList<>();
    try (var batches = readInput(request.text("input"), transaction.getSchema(engine))) {
      while (batches.hasNext()) {
        ColumnarBatch batch = batches.next().getData();
        for (Partition partition : split(batch, transaction.getPartitionColumns(engine))) {
          actions.addAll(writeFiles(state, batch, partition));
        }
      }
    }
    commit(transaction, actions);
  }

  void alter(Request request) throws IOException, Unsupported {
    var builder = latest(request).buildUpdateTableTransaction(ENGINE_INFO, Operation.MANUAL_UPDATE);
    if (request.has("setProperties")) {
      builder = builder.withTablePropertiesAdded(request.textsByName("setProperties"));
    } else if (request.has("unsetProperties")) {
      Set<String> keys = Set.copyOf(request.texts("unsetProperties"));
      if (keys.stream().anyMatch(key -> key.startsWith("delta."))) {
        throw new Unsupported("the kernel's API unsets only the user's own properties");
      }
      builder = builder.withTablePropertiesRemoved(keys);
    } else if (request.has("addFeatures")) {
      builder = builder.withTablePropertiesAdded(featureProperties(request.texts("addFeatures")));
    } else if (request.has("clusterBy")) {
      builder = builder.withClusteringColumns(clusteringColumns(request));
    } else {
      // The kernel changes a schema only under column mapping, where its default engine cannot append.
      throw new Unsupported("this adapter alters only properties, features and clustering");
    }
    commit(builder.build(engine), List.of());
  }

  void checkpoint(Request request) throws IOException {
    latest(request).writeCheckpoint(engine);
  }

  void checksum(Request request) throws IOException {
    Snapshot snapshot = latest(request);
    // The kernel names no mode if the version has its checksum already.
    Optional<Snapshot.ChecksumWriteMode> mode = snapshot.getStatistics().getChecksumWriteMode();
    if (mode.isPresent()) {
      snapshot.writeChecksum(engine, mode.get());
    }
  }

  void setDomains(Request request) throws IOException {
    Transaction transaction =
        latest(request).buildUpdateTableTransaction(ENGINE_INFO, Operation.MANUAL_UPDATE).build(engine);
    JsonNode domains = request.get("domains");
    for (var names = domains.fieldNames(); names.hasNext(); ) {
      String name = names.next();
      if (domains.get(name).isNull()) {
        transaction.removeDomainMetadata(name);
      } else {
        transaction.addDomainMetadata(name, domains.get(name).asText());
      }
    }
    commit(transaction, List.of());
  }

  private Snapshot latest(Request request) {
    return TableManager.loadSnapshot(request.text("table")).build(engine);
  }

  /** Commits, and then writes the checkpoints and checksums that the kernel asks for. */
  private void commit(Transaction transaction, List<Row> actions) throws IOException {
    var iterable = CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator()));
    for (PostCommitHook hook : transaction.commit(engine, iterable).getPostCommitHooks()) {
      hook.threadSafeInvoke(engine);
    }
  }

  private CloseableIterator<FileReadResult> readInput(String path, StructType schema) throws IOException {
    FileStatus file = engine.getFileSystemClient().getFileStatus(path);
    return engine
        .getParquetHandler()
        .readParquetFiles(Utils.singletonCloseableIterator(file), schema, Optional.empty());
  }

  /** Writes one partition's rows, and returns the actions that add the new files. */
  private List<Row> writeFiles(Row state, ColumnarBatch batch, Partition partition) throws IOException {
    ColumnVector selection =
        engine.getExpressionHandler().createSelectionVector(partition.rows(), 0, batch.getSize());
    var logical = Utils.singletonCloseableIterator(new FilteredColumnarBatch(batch, Optional.of(selection)));
    var physical = Transaction.transformLogicalData(engine, state, logical, partition.values());
    DataWriteContext context = Transaction.getWriteContext(engine, state, partition.values());
    var files =
        engine
            .getParquetHandler()
            .writeParquetFiles(context.getTargetDirectory(), physical, context.getStatisticsColumns());
    return Transaction.generateAppendActions(engine, state, files, context).toInMemoryList();
  }

  /** The kernel leaves it to its connector to group rows by partition. */
  private static List<Partition> split(ColumnarBatch batch, List<String> columns) throws Unsupported {
    Map<List<Object>, Partition> partitions = new LinkedHashMap<>();
    for (int row = 0; row < batch.getSize(); row++) {
      Map<String, Literal> values = new HashMap<>();
      List<Object> key = new ArrayList<>();
      for (String name : columns) {
        Literal literal = literalAt(batch.getColumnVector(batch.getSchema().indexOf(name)), row);
        values.put(name, literal);
        // Arrays are equal only if they are the same object.
        key.add(literal.getValue() instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : literal.getValue());
      }
      if (!partitions.containsKey(key)) {
        partitions.put(key, new Partition(values, new boolean[batch.getSize()]));
      }
      partitions.get(key).rows()[row] = true;
    }
    return List.copyOf(partitions.values());
  }

  private static Literal literalAt(ColumnVector vector, int row) throws Unsupported {
    DataType type = vector.getDataType();
    if (vector.isNullAt(row)) {
      return Literal.ofNull(type);
    }
    if (type instanceof DecimalType decimal) {
      return Literal.ofDecimal(vector.getDecimal(row), decimal.getPrecision(), decimal.getScale());
    }
    return switch (type.toString()) {
      case "boolean" -> Literal.ofBoolean(vector.getBoolean(row));
      case "byte" -> Literal.ofByte(vector.getByte(row));
      case "short" -> Literal.ofShort(vector.getShort(row));
      case "integer" -> Literal.ofInt(vector.getInt(row));
      case "long" -> Literal.ofLong(vector.getLong(row));
      case "float" -> Literal.ofFloat(vector.getFloat(row));
      case "double" -> Literal.ofDouble(vector.getDouble(row));
      case "string" -> Literal.ofString(vector.getString(row));
      case "binary" -> Literal.ofBinary(vector.getBinary(row));
      case "date" -> Literal.ofDate(vector.getInt(row));
      case "timestamp" -> Literal.ofTimestamp(vector.getLong(row));
      case "timestamp_ntz" -> Literal.ofTimestampNtz(vector.getLong(row));
      default -> throw new Unsupported("the kernel has no partition value of the type " + type);
    };
  }

  private static List<Column> clusteringColumns(Request request) {
    List<Column> columns = new ArrayList<>();
    for (JsonNode path : request.get("clusterBy")) {
      columns.add(Filters.toColumn(path));
    }
    return columns;
  }

  /** The properties through which the kernel is asked for table features. */
  private static Map<String, String> featureProperties(List<String> features) {
    Map<String, String> properties = new HashMap<>();
    for (String feature : features) {
      properties.put("delta.feature." + feature, "supported");
    }
    return properties;
  }
}
