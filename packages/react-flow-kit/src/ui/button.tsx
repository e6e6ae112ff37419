import { clsx } from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import { type ButtonHTMLAttributes, forwardRef } from "react";

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  size?: "normal" | "small";
  icon?: LucideIcon;
  /** Shows a spinner, and takes no click. */
  busy?: boolean;
}

export const Button = forwardRef<HTMLButtonElement, ButtonProps>(function Button(
  { variant = "secondary", size = "normal", icon: Icon, busy, disabled, className, children, ...rest },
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
