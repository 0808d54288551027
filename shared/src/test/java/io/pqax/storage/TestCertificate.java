package io.pqax.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A fresh self-signed certificate for 127.0.0.1. Its key store also serves clients as their trust store. */
public record TestCertificate(Path keyStore, PrivateKey key, X509Certificate certificate) {
    private static final String PASSWORD = "changeit";
    private static TestCertificate trusted;

    /** Writes {@code keys.p12}, {@code cert.pem} and {@code key.pem} into a folder. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        TestCertificate made = in(folder);
        try {
            writePem(folder.resolve("cert.pem"), "CERTIFICATE", made.certificate.getEncoded());
        } catch (GeneralSecurityException failure) {
            throw new IOException(failure);
        }
        writePem(folder.resolve("key.pem"), "PRIVATE KEY", made.key.getEncoded());
    }

    /** The one certificate that this JVM's clients trust from now on. */
    public static synchronized TestCertificate trustedHere() throws IOException {
        if (trusted == null) {
            Path folder = Files.createTempDirectory("pqax-tls");
            folder.toFile().deleteOnExit();
            trusted = in(folder);
            trusted.keyStore.toFile().deleteOnExit();
            System.setProperty("javax.net.ssl.trustStore", trusted.keyStore.toString());
            System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
        }
        return trusted;
    }

    /** The certificate in a folder, made first if there is none. */
    public static TestCertificate in(Path folder) throws IOException {
        Path file = folder.resolve("keys.p12");
        try {
            if (!Files.exists(file)) {
                generate(file);
            }
            KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
            PrivateKey key = (PrivateKey) keys.getKey("server", PASSWORD.toCharArray());
            return new TestCertificate(file, key, (X509Certificate) keys.getCertificate("server"));
        } catch (GeneralSecurityException | InterruptedException failure) {
            throw new IOException(failure);
        }
    }

    /** RSA, as Azure's are. The iteration counts are low because every client pays for them at its start. */
    private static void generate(Path file) throws IOException, InterruptedException {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String options = "-genkeypair -alias server -keyalg RSA -keysize 2048 -validity 30 -dname CN=127.0.0.1"
                + " -ext san=ip:127.0.0.1,dns:lake.localhost -storetype PKCS12 -J-Dkeystore.pkcs12.macIterationCount=1"
                + " -J-Dkeystore.pkcs12.certPbeIterationCount=1 -J-Dkeystore.pkcs12.keyPbeIterationCount=1";
        List<String> command = new ArrayList<>(List.of(keytool, "-keystore", file.toString(), "-storepass", PASSWORD));
        command.addAll(List.of(options.split(" ")));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes());
        if (process.waitFor() != 0) {
            throw new IOException("keytool failed: " + output);
        }
    }

    private static void writePem(Path file, String kind, byte[] der) throws IOException {
        String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        Files.writeString(file, "-----BEGIN " + kind + "-----\n" + text + "\n-----END " + kind + "-----\n");
    }
}
