package io.pqax.storage.internal.azure;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.options.BlockBlobCommitBlockListOptions;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import com.azure.storage.file.datalake.DataLakeFileSystemClientBuilder;
import io.pqax.internal.Workers;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** Changes one file or folder in Azure. A file appears in one step, by Put Blob or Put Block List. */
record AzureWriter(AzureClient client, Address address) {
    private static final int BLOCK_BYTES = 8 << 20;
    private static final int DELETES_AT_A_TIME = 32;

    /** Metadata by which a put that was repeated after a lost answer knows its own file. */
    private static final String PUT_ID = "pqaxput";

    /** False if the file exists and is not to be replaced. */
    boolean write(InputStream content, boolean replace) throws IOException {
        String putId = UUID.randomUUID().toString();
        BlobRequestConditions conditions = new BlobRequestConditions().setIfNoneMatch(replace ? null : "*");
        try {
            upload(content, putId, conditions);
            return true;
        } catch (StorageException refused) {
            if (replace || refused.reason() != Reason.FAILED) {
                throw refused;
            }
            // "Exists" is 409 or 412, or 400 when the winner's commit has discarded our blocks. The file tells which.
            try {
                return putId.equals(SdkBridge.call(() -> blob().getProperties())
                        .getMetadata()
                        .get(PUT_ID));
            } catch (StorageException stillAbsent) {
                throw refused;
            }
        }
    }

    void delete() {
        ifExists(() -> blob().delete());
    }

    void deleteFolder() {
        ifExists(address.isFlat() ? this::deletePrefix : this::deleteDirectory);
    }

    private void upload(InputStream content, String putId, BlobRequestConditions conditions) throws IOException {
        BlockBlobClient blob = blob();
        Map<String, String> metadata = Map.of(PUT_ID, putId);
        byte[] block = content.readNBytes(BLOCK_BYTES);
        if (block.length < BLOCK_BYTES) {
            var whole = new BlockBlobSimpleUploadOptions(BinaryData.fromBytes(block));
            whole.setMetadata(metadata).setRequestConditions(conditions);
            SdkBridge.run(() -> blob.uploadWithResponse(whole, null, Context.NONE));
            return;
        }
        List<String> blockIds = new ArrayList<>();
        for (; block.length > 0; block = content.readNBytes(BLOCK_BYTES)) {
            String name = String.format(Locale.ROOT, "%s-%05d", putId, blockIds.size());
            String blockId = Base64.getEncoder().encodeToString(name.getBytes(StandardCharsets.US_ASCII));
            BinaryData data = BinaryData.fromBytes(block);
            SdkBridge.run(() -> blob.stageBlock(blockId, data));
            blockIds.add(blockId);
        }
        var list = new BlockBlobCommitBlockListOptions(blockIds);
        list.setMetadata(metadata).setRequestConditions(conditions);
        SdkBridge.run(() -> blob.commitBlockListWithResponse(list, null, Context.NONE));
    }

    private void deleteDirectory() {
        new DataLakeFileSystemClientBuilder()
                .endpoint(address.endpoint())
                .fileSystemName(address.container())
                .pipeline(new SdkBridge(client, address).pipeline())
                .buildClient()
                .getDirectoryClient(address.folder())
                .deleteRecursively();
    }

    /** An account with real folders behind its Blob host deletes only empty ones, so the deepest go first. */
    private void deletePrefix() {
        List<String> files = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        new AzureStore(client, address).list(true, entry -> (entry.isFile() ? files : folders).add(entry.path()));
        new Workers(DELETES_AT_A_TIME)
                .forEach(files.size(), index -> at(files.get(index)).delete());
        folders.add("");
        folders.stream()
                .distinct()
                .sorted(Comparator.reverseOrder())
                .forEach(folder -> at(folder).deleteMarkers());
    }

    private void deleteMarkers() {
        if (!address.folder().isEmpty()) {
            ifExists(() -> container().getBlobClient(address.folder() + "/").delete());
            if (new AzureStore(client, address).isMarkedAsFolder()) {
                delete();
            }
        }
    }

    private AzureWriter at(String path) {
        return new AzureWriter(client, address.at(path));
    }

    private BlockBlobClient blob() {
        return container().getBlobClient(address.folder()).getBlockBlobClient();
    }

    private BlobContainerClient container() {
        return new BlobContainerClientBuilder()
                .endpoint(address.blobEndpoint())
                .containerName(address.container())
                .pipeline(new SdkBridge(client, address).pipeline())
                .buildClient();
    }

    private static void ifExists(Runnable deletion) {
        try {
            SdkBridge.run(deletion);
        } catch (StorageException failure) {
            if (!failure.isMissing()) {
                throw failure;
            }
        }
    }
}
