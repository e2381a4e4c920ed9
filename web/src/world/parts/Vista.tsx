/** Ranges of peaks in mist, far to near, behind a heading. */
export function Vista() {
  return (
    <svg className="vista" viewBox="0 0 600 160" preserveAspectRatio="xMaxYMax slice" aria-hidden="true">
      <circle cx={452} cy={50} r={26} />
      <path d="M0 160v-22q50-4 84-26t52-6q18-6 30-34t30 4 34 26q16-4 28-40t32-8 26 40q20 8 36-14t34 2 32-4 26-24 30 12q14-4 24-44t32-2 28 42 42 6v92Z" />
      <path d="M90 160q70-8 110-34t52 0q30 4 46-26t34-2 36 26 44-4 40 4q26-4 38-48t30-6 26 38 54 14v38Z" />
      <path d="M230 160q70-2 104-18t60 0q30 0 44-20t30 2 44 14q22-4 32-28t26-2 30 18v34Z" />
      <path className="birds" d="M372 40q6-4 9 2 4-6 10-4M398 26q4-3 7 1 3-4 7-3M352 24q4-3 6 1 3-4 7-2" />
    </svg>
  );
}
