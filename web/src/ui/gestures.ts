// One gesture is one action, whatever comes to lie under the finger.

const DOUBLE_TAP = { ms: 450, px: 24 };

function isSecondTap(tap: MouseEvent, first: MouseEvent): boolean {
  const isNear = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < DOUBLE_TAP.px;
  // A tap on a label is repeated for its input.
  const isRepeat =
    tap.target !== first.target && (first.target as Element).closest("label")?.control === (tap.target as Element);
  return isNear && !isRepeat && tap.timeStamp - first.timeStamp < DOUBLE_TAP.ms;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function guardGestures(): void {
  let last: MouseEvent | undefined;
  const onClick = (tap: MouseEvent) => {
    const isByKeyboard = tap.detail === 0;
    if (isByKeyboard) return;
    if (last && isSecondTap(tap, last)) swallow(tap);
    else last = tap;
  };
  addEventListener("click", onClick, { capture: true });

  // Enter would send the form from a choice, and go through several steps if it is held down.
  const onKey = (event: KeyboardEvent) => {
    const isOnChoice = (event.target as Element).matches("[type=radio], [type=checkbox], [type=number], select");
    if (event.key === "Enter" && (isOnChoice || event.repeat)) swallow(event);
  };
  addEventListener("keydown", onKey, { capture: true });

  // A file that is dropped beside its field would otherwise open in place of the page.
  for (const name of ["dragover", "drop"] as const) {
    addEventListener(name, (event) => {
      const isOnField = event.target instanceof HTMLInputElement && event.target.type === "file";
      if (event.dataTransfer?.types.includes("Files") && !isOnField) event.preventDefault();
    });
  }
}
