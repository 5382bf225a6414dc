import { TRAITS, type Trait } from "../wire.gen";

type Table<Ops> = Record<keyof Ops, { params: unknown; result: unknown }>;

/** One function for each operation in a generated table, so that a missing or mistyped one does not compile. */
export type Handlers<Ops extends Table<Ops>, Context extends unknown[] = []> = {
  [Op in keyof Ops]: (params: Ops[Op]["params"], ...context: Context) => Ops[Op]["result"] | Promise<Ops[Op]["result"]>;
};

/** Finds the handler for an operation named on the wire, where its parameters are trusted to fit. */
export function handlerFor<Ops extends Table<Ops>, Context extends unknown[]>(
  handlers: Handlers<Ops, Context>,
  op: string,
): ((params: unknown, ...context: Context) => unknown) | undefined {
  return Object.hasOwn(handlers, op) ? handlers[op as keyof Ops] : undefined;
}

/** internal/wire says what each trait means. */
export function hasTrait(op: string, trait: Trait): boolean {
  return TRAITS.get(op)?.includes(trait) ?? false;
}
