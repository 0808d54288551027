package io.pqax.table.internal.parquet;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.parquet.thrift.SchemaElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * The schema in a footer. Equal schemas are one physical schema of a footprint: the root's name, the groups and both
 * kinds of annotation count, so two that differ can have the same leaves.
 */
public final class FileSchema {
    static final int MAX_DEPTH = 256;

    /** Each leaf repeats the names above it, so a small footer could ask for gigabytes. */
    static final int MAX_PATH_NAMES = 1 << 22;

    /** An element with those below it. */
    record Node(SchemaElement element, List<Node> children) {
        String name() {
            return element.name();
        }

        /** Some writers give a leaf 0 children, and some give a group a type. */
        boolean isLeaf() {
            return children.isEmpty() && element.physicalType() != null;
        }
    }

    private final List<Leaf> leaves = new ArrayList<>();
    private final Node root;
    private final byte[] encoded;
    private final int hash;
    private int pathNames;

    /** @throws FooterException if the elements are not one tree */
    public FileSchema(List<SchemaElement> elements) {
        Iterator<SchemaElement> rest = elements.iterator();
        this.root = takeTree(rest, 0);
        if (rest.hasNext()) {
            throw FooterException.invalid("its schema has elements outside its tree");
        }
        for (Node field : root.children()) {
            addLeaves(field, new ArrayList<>(), field.element().fieldId());
        }
        BinaryWriter out = new BinaryWriter();
        elements.forEach(element -> element.encode(out));
        this.encoded = out.toBytes();
        this.hash = Arrays.hashCode(encoded);
    }

    /** The reverse of {@link #toBytes()}. */
    public static FileSchema fromBytes(byte[] encoded) {
        List<SchemaElement> elements = new ArrayList<>();
        for (BinaryReader in = new BinaryReader(encoded); in.hasMore(); ) {
            elements.add(SchemaElement.decode(in));
        }
        return new FileSchema(elements);
    }

    /** The form for work files. The array is shared: do not change it. */
    public byte[] toBytes() {
        return encoded;
    }

    /** The list is shared: do not change it. */
    public List<Leaf> leaves() {
        return leaves;
    }

    List<Node> fields() {
        return root.children();
    }

    @Override
    public boolean equals(Object other) {
        return this == other || (other instanceof FileSchema schema && Arrays.equals(encoded, schema.encoded));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    private static Node takeTree(Iterator<SchemaElement> rest, int depth) {
        if (depth > MAX_DEPTH) {
            throw FooterException.invalid("its schema is more than " + MAX_DEPTH + " deep");
        }
        if (!rest.hasNext()) {
            throw FooterException.invalid("its schema has fewer elements than it declares");
        }
        SchemaElement element = rest.next();
        List<Node> children = new ArrayList<>();
        while (children.size() < element.childCount()) {
            children.add(takeTree(rest, depth + 1));
        }
        return new Node(element, children);
    }

    private void addLeaves(Node node, List<String> path, long topFieldId) {
        SchemaElement element = node.element();
        String type = element.physicalType();
        path.add(element.name());
        if (node.isLeaf() && type != null) {
            pathNames += path.size();
            if (pathNames > MAX_PATH_NAMES) {
                throw FooterException.tooLarge("over " + MAX_PATH_NAMES + " names in the paths of its columns");
            }
            leaves.add(new Leaf(
                    List.copyOf(path),
                    type,
                    element.typeLength(),
                    element.annotation(),
                    element.repetition(),
                    element.fieldId(),
                    topFieldId));
        }
        for (Node child : node.children()) {
            addLeaves(child, path, topFieldId);
        }
        path.remove(path.size() - 1);
    }
}
