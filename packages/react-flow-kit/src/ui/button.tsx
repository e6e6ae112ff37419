import { clsx } from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import { type ButtonHTMLAttributes, forwardRef } from "react";

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  size?: "normal" | "small";
  icon?: LucideIcon;
  /** Shows a spinner, and takes no click. A button that has it, true or false, takes a double click as one. */
  busy?: boolean;
}

export const Button = forwardRef<HTMLButtonElement, ButtonProps>(function Button(
  { variant = "secondary", size = "normal", icon: Icon, busy, disabled, className, onClick, children, ...rest },
  ref,
) {
  return (
    <button
      ref={ref}
      type="button"
      className={clsx("fr-button", className)}
      data-variant={variant}
      data-size={size}
      disabled={disabled || busy}
      // A quick write has ended before the second click comes.
      onClick={(event) => (busy !== undefined && event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {busy ? <LoaderCircle className="fr-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
});

export const IconButton = forwardRef<HTMLButtonElement, ButtonProps & { icon: LucideIcon; label: string }>(
  function IconButton({ label, className, ...rest }, ref) {
    const classes = clsx("fr-icon-button", className);
    return <Button ref={ref} variant="ghost" className={classes} aria-label={label} title={label} {...rest} />;
  },
);
