package io.logloom.it.kerberos;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.it.harness.Product;
import io.logloom.publish.RetryingLoginModule;
import io.logloom.runnables.kerberos.KerberosAdvice;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.LoginException;
import org.apache.hadoop.minikdc.MiniKdc;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Logins at a real KDC. */
@Tag("slow")
class RetryingLoginModuleIT {
  private static final String KRB5_CONF = "java.security.krb5.conf";

  private final Path directory = Product.newDirectory("kdc-");
  private final Path keytab = directory.resolve("keytab");

  @AfterAll
  static void forgetTheRealm() {
    System.clearProperty(KRB5_CONF);
  }

  @Test
  void waitsForAKdcThatIsAwayButNotForOneThatRefuses() throws Exception {
    MiniKdc kdc = new MiniKdc(onLoopback(), directory.toFile());
    kdc.start();
    try {
      kdc.createPrincipal(keytab.toFile(), "logloom");
      assertThat(logIn("logloom").getPrivateCredentials(KerberosTicket.class)).hasSize(1);

      Path conf = kdc.getKrb5conf().toPath();
      Path away = directory.resolve("away.conf");
      Files.writeString(
          away, Files.readString(conf).replace(":" + kdc.getPort(), ":" + closedPort()));
      System.setProperty(KRB5_CONF, away.toString());
      FutureTask<Subject> renewal = new FutureTask<>(() -> logIn("logloom"));
      Thread renewing = new Thread(renewal);
      renewing.start();
      eventually()
          .until(() -> renewing.getState() == Thread.State.TIMED_WAITING || renewal.isDone());
      assertThat(renewal).isNotDone();
      System.setProperty(KRB5_CONF, conf.toString());
      assertThat(renewal.get().getPrivateCredentials(KerberosTicket.class)).hasSize(1);

      Files.write(keytab, keytabOfAnotherKdc());
      System.setProperty(KRB5_CONF, conf.toString());
      assertThatThrownBy(() -> logIn("logloom"))
          .satisfies(e -> assertThat(KerberosAdvice.on(e).orElse("")).contains("not the KDC's"));
    } finally {
      kdc.stop();
    }
  }

  private static byte[] keytabOfAnotherKdc() throws Exception {
    Path elsewhere = Product.newDirectory("kdc-");
    MiniKdc other = new MiniKdc(onLoopback(), elsewhere.toFile());
    other.start();
    try {
      other.createPrincipal(elsewhere.resolve("keytab").toFile(), "logloom");
      return Files.readAllBytes(elsewhere.resolve("keytab"));
    } finally {
      other.stop();
    }
  }

  private static Properties onLoopback() {
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
    return settings;
  }

  private static int closedPort() throws Exception {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private Subject logIn(String principal) throws LoginException {
    Subject subject = new Subject();
    RetryingLoginModule login = new RetryingLoginModule();
    login.initialize(
        subject,
        null,
        Map.of(),
        Map.of(
            "principal", principal,
            "keyTab", keytab.toString(),
            "useKeyTab", "true",
            "doNotPrompt", "true",
            "refreshKrb5Config", "true"));
    login.login();
    login.commit();
    return subject;
  }
}
