/** Named values side by side. One that is undefined is left out. */
export function Figures({ of }: { of: [name: string, value: string | number | undefined][] }) {
  return (
    <dl className="motion-figures">
      {of.map(
        ([name, value]) =>
          value !== undefined && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
