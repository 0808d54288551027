package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.work.RowsCodec;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.util.Map;

/**
 * A row of {@code sources}: a Fabric item, a folder or a share.
 *
 * @param location as the footprint shows it
 * @param address what opens it; an ADLS location cannot hold every workspace's name
 */
public record Item(String kind, String name, String location, String address, Map<String, String> identifiers) {
    void writeTo(BinaryWriter out) {
        out.writeText(kind).writeText(name).writeText(location).writeText(address);
        RowsCodec.writeValue(out, identifiers);
    }

    static Item readFrom(BinaryReader in) {
        return new Item(in.readText(), in.readText(), in.readText(), in.readText(), RowsCodec.readTextMap(in));
    }
}
