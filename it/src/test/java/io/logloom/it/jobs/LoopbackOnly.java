package io.logloom.it.jobs;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A Java agent that binds every socket channel to loopback. MapReduce's application master listens
 * on all interfaces, and has no setting against it.
 */
public final class LoopbackOnly implements ClassFileTransformer {
  private static final String ADDRESS = "java/net/InetAddress";
  private static final String BIND =
      "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;L" + ADDRESS + ";I)V";

  /** The option for a JVM that has this class and ASM on its class path. */
  static String option(Path directory) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", LoopbackOnly.class.getName());
    attributes.putValue("Can-Retransform-Classes", "true");
    Path jar = directory.resolve("loopback-only.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return "-javaagent:" + jar;
  }

  public static void premain(String arguments, Instrumentation instrumentation)
      throws ClassNotFoundException, UnmodifiableClassException {
    Class<?> net = Class.forName("sun.nio.ch.Net", false, null);
    instrumentation.addTransformer(new LoopbackOnly(), true);
    instrumentation.retransformClasses(net);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] classFile) {
    if (!"sun/nio/ch/Net".equals(name)) {
      return null;
    }
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor rebinding =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, method, descriptor, signature, thrown);
            return method.equals("bind") && descriptor.equals(BIND) ? new Rebinding(next) : next;
          }
        };
    new ClassReader(classFile).accept(rebinding, 0);
    return writer.toByteArray();
  }

  private static final class Rebinding extends MethodVisitor {
    Rebinding(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitMethodInsn(
          Opcodes.INVOKESTATIC, ADDRESS, "getLoopbackAddress", "()L" + ADDRESS + ";", false);
      visitVarInsn(Opcodes.ASTORE, 2);
    }
  }
}
