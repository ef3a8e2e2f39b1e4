package io.logloom.sandbox.owner;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SWAP;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Field;
import java.net.ServerSocket;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Rewrites the JDK's accept methods, so that they skip each connection that {@link
 * OwnerCheck#admission} refuses.
 */
final class AcceptWeaver implements ClassFileTransformer {
  private static final String SOCKET = "java/net/ServerSocket";
  private static final String CHANNEL = "sun/nio/ch/ServerSocketChannelImpl";

  /** The methods, with the local variables that each starts with. */
  private static final Map<String, Object[]> METHODS =
      Map.of(
          SOCKET + ".accept()Ljava/net/Socket;", new Object[] {SOCKET},
          CHANNEL + ".accept()Ljava/nio/channels/SocketChannel;", new Object[] {CHANNEL},
          CHANNEL + ".blockingAccept(J)Ljava/nio/channels/SocketChannel;",
              new Object[] {CHANNEL, LONG});

  private final Set<String> changed = ConcurrentHashMap.newKeySet();

  private AcceptWeaver() {}

  static void install(Instrumentation jvm)
      throws ReflectiveOperationException, UnmodifiableClassException {
    Class<?> channel = Class.forName(CHANNEL.replace('/', '.'));
    AcceptWeaver weaver = new AcceptWeaver();
    jvm.addTransformer(weaver, true);
    jvm.retransformClasses(ServerSocket.class, channel);
    // The JVM ignores what a transformer throws.
    if (!weaver.changed.equals(METHODS.keySet())) {
      throw new NoSuchMethodException("Java " + Runtime.version() + " is too new for the check");
    }
  }

  @Override
  public byte @Nullable [] transform(
      ClassLoader loader, String type, Class<?> loaded, ProtectionDomain domain, byte[] code) {
    if (!SOCKET.equals(type) && !CHANNEL.equals(type)) {
      return null;
    }
    ClassReader reader = new ClassReader(code);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    Set<String> found = new HashSet<>();
    reader.accept(
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            String method = type + "." + name + descriptor;
            Object[] locals = METHODS.get(method);
            if (locals == null) {
              return next;
            }
            found.add(method);
            return new Retry(next, locals);
          }
        },
        ClassReader.EXPAND_FRAMES);
    byte[] woven = writer.toByteArray();
    changed.addAll(found);
    return woven;
  }

  private static final class Retry extends MethodVisitor {
    private final Label start = new Label();
    private final Label refused = new Label();
    private final Object[] locals;

    Retry(MethodVisitor next, Object[] locals) {
      super(ASM9, next);
      this.locals = locals;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      super.visitLabel(start);
      super.visitFrame(F_NEW, locals.length, locals, 0, new Object[0]);
      super.visitInsn(NOP); // The method may begin with a frame of its own.
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == ARETURN) {
        super.visitInsn(DUP);
        pushAdmission();
        super.visitInsn(SWAP);
        call(INVOKEINTERFACE, Predicate.class, "test", Object.class);
        super.visitJumpInsn(IFEQ, refused);
      }
      super.visitInsn(opcode);
    }

    /** By reflection, because the JDK's classes cannot name those of the class path. */
    private void pushAdmission() {
      super.visitLdcInsn(OwnerCheck.class.getName());
      super.visitInsn(ICONST_1);
      call(INVOKESTATIC, ClassLoader.class, "getSystemClassLoader");
      call(INVOKESTATIC, Class.class, "forName", String.class, boolean.class, ClassLoader.class);
      super.visitLdcInsn("admission");
      call(INVOKEVIRTUAL, Class.class, "getField", String.class);
      super.visitInsn(ACONST_NULL);
      call(INVOKEVIRTUAL, Field.class, "get", Object.class);
      super.visitTypeInsn(CHECKCAST, Type.getInternalName(Predicate.class));
    }

    private void call(int opcode, Class<?> type, String name, Class<?>... parameters) {
      try {
        String descriptor = Type.getMethodDescriptor(type.getMethod(name, parameters));
        super.visitMethodInsn(
            opcode, Type.getInternalName(type), name, descriptor, type.isInterface());
      } catch (NoSuchMethodException e) {
        throw new LinkageError(name, e);
      }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitLabel(refused);
      super.visitFrame(F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Object"});
      super.visitInsn(POP);
      super.visitJumpInsn(GOTO, start);
      super.visitMaxs(maxStack, maxLocals);
    }
  }
}
