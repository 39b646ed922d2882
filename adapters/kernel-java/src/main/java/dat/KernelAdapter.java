package dat;

import dat.AdapterProtocol.Unsupported;
import io.delta.kernel.Meta;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.UnknownConfigurationException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Delta Kernel Java with its default engine: what it claims, and which method serves what. */
public final class KernelAdapter implements AdapterProtocol.Connector {
  private static final List<String> OPERATIONS =
      List.of(
          "read", "count", "row_tracking", "snapshot", "txn", "domains",
          "create", "append", "txn_append", "alter", "checkpoint", "checksum", "set_domains");

  /** The kernel also opens tables with variants, but the default engine cannot read their values. */
  private static final List<String> READER_FEATURES =
      List.of(
          "catalogManaged", "columnMapping", "deletionVectors", "timestampNtz", "typeWidening",
          "typeWidening-preview", "v2Checkpoint", "vacuumProtocolCheck");

  /** The default engine cannot write rows under column mapping, which Iceberg's features need too. */
  private static final List<String> WRITER_FEATURES =
      List.of(
          "appendOnly", "changeDataFeed", "checkpointProtection", "clustering", "deletionVectors",
          "domainMetadata", "inCommitTimestamp", "materializePartitionColumns", "rowTracking",
          "timestampNtz", "typeWidening", "typeWidening-preview", "v2Checkpoint",
          "vacuumProtocolCheck");

  private final Engine engine = DefaultEngine.create(new Configuration());
  private final KernelReader reader = new KernelReader(engine);
  private final KernelWriter writer = new KernelWriter(engine);

  public static void main(String[] arguments) throws IOException {
    var protocol = new AdapterProtocol();
    protocol.run(new KernelAdapter());
  }

  @Override
  public Map<String, Object> greeting() {
    return Map.of(
        "name", "kernel-java",
        "version", Meta.KERNEL_VERSION,
        "ops", OPERATIONS,
        "features", READER_FEATURES,
        "writerFeatures", WRITER_FEATURES,
        "catalogs", List.of("static"),
        "format", "parquet");
  }

  @Override
  public Map<String, Object> serve(Request request) throws IOException, Unsupported {
    if (request.has("storage")) {
      throw new Unsupported("this adapter takes only local tables");
    }
    try {
      return dispatch(request);
    } catch (UnknownConfigurationException unknown) {
      // A table property that the kernel does not know is one that it cannot be asked to set.
      throw new Unsupported(unknown.getMessage());
    }
  }

  private Map<String, Object> dispatch(Request request) throws IOException, Unsupported {
    switch (request.text("op")) {
      case "count": return reader.count(request);
      case "snapshot": return reader.snapshot(request);
      case "txn": return reader.txn(request);
      case "domains": return reader.domains(request);
      case "read", "row_tracking": reader.read(request); break;
      case "create": writer.create(request); break;
      case "append": writer.append(request); break;
      case "txn_append": writer.appendOnce(request); break;
      case "alter": writer.alter(request); break;
      case "checkpoint": writer.checkpoint(request); break;
      case "checksum": writer.checksum(request); break;
      case "set_domains": writer.setDomains(request); break;
      default: throw new Unsupported("this adapter has no " + request.text("op"));
    }
    return Map.of();
  }

  /**
   * The kernel refuses with a KernelException, but also with Java's own exceptions, such as
   * IllegalArgumentException. Those count only if they come out of the kernel, not the adapter.
   */
  @Override
  public boolean isRefusal(Throwable failure) {
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (frame.getClassName().startsWith("io.delta.")) {
        return true;
      }
      if (frame.getClassName().startsWith(KernelAdapter.class.getPackageName() + ".")) {
        return false;
      }
    }
    return false;
  }
}
