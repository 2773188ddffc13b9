# %% [raw]
# tables = []
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "Fifty rows from our world; each seed gives other ones." = "从这个世界里抽取 50 个样本；种子不同，样本就不同。"
# "Bias² and variance, averaged along x, of trees grown with these settings." = "按给定参数生成的树的偏差² 与方差，已沿 x 取平均。"
# "a row for each training set" = "每个训练集占一行"
# "bias² {bias:.3f}, variance {variance:.3f}, error {bias + variance + 0.25:.3f}" = "偏差² {bias:.3f}，方差 {variance:.3f}，误差 {bias + variance + 0.25:.3f}"

# %% [markdown] tags=["en"]
r"""
# 15 · Bias and variance

A shallow tree does badly on new rows, and so does a very deep one. Are they wrong for the same reason? It matters, because what cures the one does little for the other.

After this lesson you can:

- split a squared error into bias², variance and noise;
- say which part averaging lowers, and how far;
- tell which part ails a tree, and choose the setting that treats it.
"""

# %% [markdown] tags=["zh"]
r"""
# 15 · 偏差与方差

太浅的树在新样本上表现不好，太深的树也不好。它们错的原因一样吗？这个问题很要紧，因为对一种有效的办法，对另一种几乎没有用。

学完本课，你能：

- 把平方误差分解为偏差的平方、方差和噪声；
- 说清取平均能降低哪一部分，最多能降到多少；
- 判断一棵树的问题出在哪一部分，并调整相应的参数。
"""

# %%
import numpy as np
import pandas as pd

import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. Many training sets, many trees

Your table is one of many that you might have collected. To judge a *method*, ask what it would have made of the others.

Real data never lets us look, so we invent a world in which we know the truth: a curve $t(x)$. A row's target is $y = t(x) + \varepsilon$, where the **noise** $\varepsilon$ is drawn afresh for each row.
It averages 0, and its variance is $0.5^2 = 0.25$. From this world we draw twenty training sets.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 许多训练集，许多棵树

你手里的表，只是可能收集到的许多张表之一。要评价一种**方法**，就得问：换成别的表，它会学出什么？

真实数据不给我们这个机会，所以不妨虚构一个世界，其中的真实规律是一条已知的曲线 $t(x)$。样本的目标值为 $y = t(x) + \varepsilon$，**噪声**（noise）$\varepsilon$ 对每个样本独立抽取，均值为 0，方差为 $0.5^2 = 0.25$。我们从中抽出二十个训练集。
"""


# %%
def truth(x):
    return x / 2 + np.sin(2 * x)


def training_set(seed):
    """Fifty rows from our world; each seed gives other ones."""
    dice = np.random.default_rng(seed)
    x = dice.uniform(0, 6, 50)
    return pd.DataFrame({"x": x, "y": truth(x) + dice.normal(0, 0.5, 50)})


tables = [training_set(seed) for seed in range(20)]
tables[0].head(3).round(2)

# %% [markdown] tags=["en"]
r"""
On each we grow two regression trees, as in lesson 11: a **stump**, which asks only one question, and a full tree.

**Predict.** After your guess, go through the training sets with the stump, and then with the full tree.
"""

# %% [markdown] tags=["zh"]
r"""
仿照第 11 课，在每个训练集上生成两棵回归树：一棵只问一个问题，叫作**决策树桩**（stump）；另一棵完全生长。

**先猜一猜。** 猜完之后，先选树桩，逐个更换训练集；再换成完全生长的树，重看一遍。
"""

# %%
dt.guess("15/who-agrees", dt.explore(dt.scenes.many_training_sets()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The stumps. They agree with one another, but miss the bends in the same way. The full trees scatter widely, but they scatter *around the truth*.

Think of two archers. One puts every arrow in the same wrong place: that is **bias**. The other aims true, with a shaking hand: that is **variance**.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

树桩。它们彼此很接近，却都以同样的方式错过了曲线的起伏。完全生长的树散得很开，不过是**围绕真实曲线**散开的。

好比两位射手：一位箭箭落在同一处，可惜不是靶心，这是**偏差**（bias）；另一位瞄得很准，手却发抖，这是**方差**（variance）。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## 2. Three parts of an error

Fix one $x$, and say that the truth there is $t = 10$. Four training sets give four trees, whose predictions $f$ are 5, 7, 8 and 12. Their mean is $\bar f = 8$.

| | Asks | Here |
|:--|:--|:--|
| Bias² | How far is the mean prediction from the truth? | $(8 - 10)^2 = 4$ |
| Variance | How far is a prediction from the mean prediction? | $(3^2 + 1^2 + 0^2 + 4^2)/4 = 6.5$ |
| Squared error | How far is a prediction from the truth? | $(5^2 + 3^2 + 2^2 + 2^2)/4 = 10.5$ |

The first two add up to the third, and that is no accident. Write $\mathbb{E}$ for the mean over training sets, and go from $f$ to $t$ by way of $\bar f$:

$$\mathbb{E}(f - t)^2 = \mathbb{E}\bigl[(f - \bar f) + (\bar f - t)\bigr]^2 = \mathbb{E}(f - \bar f)^2 + 2(\bar f - t)\,\mathbb{E}(f - \bar f) + (\bar f - t)^2.$$

The middle term is zero, since distances from a mean average out to nothing.

A tree is tested against a new row's $y = t + \varepsilon$, not against $t$. Let $\mathbb{E}$ average over that row's noise too. The noise averages 0 and has nothing to do with the tree, so its middle term vanishes too, and only its square is left:

$$\mathbb{E}(f - y)^2 = \underbrace{(\bar f - t)^2}_{\text{bias}^2} + \underbrace{\mathbb{E}(f - \bar f)^2}_{\text{variance}} + \underbrace{\mathbb{E}\,\varepsilon^2}_{\text{noise}}$$

No model can remove the noise: even the true curve has an error of 0.25. The other two parts depend on the method. Here they are for our twenty training sets, averaged over many values of $x$.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 误差的三个部分

固定一个 $x$，设该处的真实值为 $t = 10$。四个训练集得到四棵树，预测值 $f$ 分别是 5、7、8、12，平均为 $\bar f = 8$。

| | 度量什么 | 本例 |
|:--|:--|:--|
| 偏差² | 平均预测离真实值有多远 | $(8 - 10)^2 = 4$ |
| 方差 | 各个预测离平均预测有多远 | $(3^2 + 1^2 + 0^2 + 4^2)/4 = 6.5$ |
| 平方误差的平均 | 各个预测离真实值有多远 | $(5^2 + 3^2 + 2^2 + 2^2)/4 = 10.5$ |

前两项之和恰好等于第三项，这不是巧合。用 $\mathbb{E}$ 表示对各个训练集取平均（期望），在 $f$ 与 $t$ 之间插入 $\bar f$：

$$\mathbb{E}(f - t)^2 = \mathbb{E}\bigl[(f - \bar f) + (\bar f - t)\bigr]^2 = \mathbb{E}(f - \bar f)^2 + 2(\bar f - t)\,\mathbb{E}(f - \bar f) + (\bar f - t)^2$$

各预测与其均值之差正负相抵，所以中间的交叉项为零。

测试时，拿来比较的不是 $t$，而是新样本的 $y = t + \varepsilon$。下面的 $\mathbb{E}$ 也对新样本的噪声取平均。这个噪声均值为 0，又与这棵树无关，所以交叉项同样为零，只多出噪声的平方：

$$\mathbb{E}(f - y)^2 = \underbrace{(\bar f - t)^2}_{\text{偏差}^2} + \underbrace{\mathbb{E}(f - \bar f)^2}_{\text{方差}} + \underbrace{\mathbb{E}\,\varepsilon^2}_{\text{噪声}}$$

这就是**偏差-方差分解**。噪声是任何模型都消除不了的：即使用真实曲线来预测，误差也有 0.25。另外两项则取决于方法。下面用那二十个训练集把它们算出来，并对许多个 $x$ 取平均。
"""

# %%
grid = pd.DataFrame({"x": np.linspace(0, 6, 121)})


def parts(**settings):
    """Bias² and variance, averaged along x, of trees grown with these settings."""
    trees = [dt.grow(table, "y", **settings) for table in tables]
    f = np.array([tree.predict(grid) for tree in trees])  # a row for each training set
    mean = f.mean(axis=0)
    bias, variance = np.mean((mean - truth(grid["x"])) ** 2), np.mean((f - mean) ** 2)
    print(f"bias² {bias:.3f}, variance {variance:.3f}, error {bias + variance + 0.25:.3f}")


parts(max_depth=1)
parts(max_depth=None)

# %% tags=["claims"]
import re

from dtviz.scenes.forests import bias_variance as world

four = np.array([5, 7, 8, 12])
assert (four.mean(), four.var(), ((four - 10) ** 2).mean()) == (8, 6.5, 10.5)
assert all(table.equals(world.training_set(seed)) for seed, table in enumerate(tables))


def measured(**settings):
    """Bias², variance and the expected error."""
    curves = np.array([dt.grow(table, **settings).predict(grid) for table in tables])
    own = world.Parts.of(curves)
    return np.round([own.bias, own.variance, sum(own)], 3).tolist()


def shown(scene):
    """At each stop: bias², variance, noise and their sum."""
    lines = [scene.frame(at).math.striptags() for at in scene.positions()]
    return np.array([re.findall(r"\d\.\d{3}", line) for line in lines], float)


assert measured(max_depth=1) == [0.193, 0.038, 0.481] and measured() == [0.013, 0.238, 0.501]

# %% [markdown] tags=["en"]
r"""
The stumps, on the first line, and the full trees have nearly the same error, for opposite reasons. A full tree's variance is about as large as the noise, because each leaf repeats one training row, noise and all.

## 3. From stump to full tree

**Predict.** On the left are the twenty trees and their mean; the shaded gap between the mean and the truth is the bias. After your guess, raise the depth limit, and watch the gap and the cloud.
"""

# %% [markdown] tags=["zh"]
r"""
第一行是树桩，第二行是完全生长的树。两者误差差不多，原因却正好相反。完全生长的树，方差与噪声大小相当，因为每个叶结点都照搬一个训练样本，连噪声也一并搬了过来。

## 3. 从树桩到完全生长的树

**先猜一猜。** 左图是二十棵树和它们的平均，平均曲线与真实曲线之间的阴影就是偏差。猜完之后，逐步加大深度，留意阴影和细线各有什么变化。
"""

# %%
dt.guess("15/deeper", dt.explore(dt.scenes.bias_and_variance()))

# %% tags=["claims"]
by_depth = shown(dt.scenes.bias_and_variance())
assert (np.diff(by_depth[:4, 0]) < 0).all() and (np.diff(by_depth[:, 1]) > 0).all()
assert by_depth[:, 3].argmin() == 3 and by_depth[3].tolist() == [0.011, 0.156, 0.25, 0.417]
assert by_depth[-1, 1] - by_depth[3, 1] > 10 * np.ptp(by_depth[3:, 0])
assert measured(max_depth=4) == [0.011, 0.156, 0.417] and (by_depth[3:, 0] < 0.015).all()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Only the variance changes much. Up to depth 4, bias falls as variance rises: more leaves can follow more bends, but each leaf's mean rests on fewer rows. The sum is least there, at 0.417. By then there is hardly any bias left to remove, so further depth only adds variance.

(The bias² never quite reaches zero here, partly because the mean of only twenty trees still shakes a little.)

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

明显变化的只有方差。深度不超过 4 时，偏差下降，方差上升：叶结点越多，越能跟上曲线的起伏，可每个叶结点用来求均值的样本也越少。深度为 4 时总误差最小，为 0.417。此时偏差已所剩无几，再加深就只会增加方差。

（图中的偏差² 始终没有降到零，部分原因是树只有二十棵，它们的平均本身还有一点波动。）

</details>
"""

# %% [markdown] tags=["en"]
r"""
This is the **bias–variance trade-off**, and it explains lesson 06. To *underfit* is to have too much bias, and to *overfit* is to have too much variance. Pruning accepts a little more of the first for much less of the second.

## 4. What averaging cures

Must we trade at all? The mean of the deep trees was close to the truth. We have only one training set, but bagging, from lesson 12, imitates many: it averages $n$ trees, each grown on a bootstrap sample.

**Predict.** Each thin curve is now the mean of some full trees, all from one training set. After your guess, raise their number.
"""

# %% [markdown] tags=["zh"]
r"""
这就是**偏差-方差权衡**（西瓜书称为偏差-方差窘境），第 06 课的现象由此得到解释：**欠拟合**是偏差太大，**过拟合**是方差太大；剪枝则是让偏差略增，换取方差大减。

## 4. 取平均能解决什么

难道只能二者取一吗？刚才看到，深树的平均很接近真实曲线。我们手里虽然只有一个训练集，却可以用第 12 课的 Bagging 来模拟许多个：在 $n$ 个自助采样集上各生成一棵树，再取平均。

**先猜一猜。** 现在每条细线都是若干棵完全生长的树的平均，这些树来自同一个训练集。猜完之后，逐步增加树的数量。
"""

# %%
dt.guess("15/averaged", dt.explore(dt.scenes.averaging()))

# %% tags=["claims"]
bagged = shown(dt.scenes.averaging())
assert bagged[[0, -1], 1].tolist() == [0.259, 0.129] and bagged[-1, 3] == 0.390
assert (bagged[:, 0] <= 0.02).all() and bagged[-1, 3] < by_depth[:, 3].min()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

It is about halved, from 0.259 to 0.129, while the bias stays small. The error, 0.390, is below that of a single tree at any depth on the last slider. But ten trees have not cut the variance to a tenth, and the bars are levelling off.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

大约减半，从 0.259 降到 0.129，而偏差依然很小。总误差为 0.390，比上一幅图中任何深度的单棵树都低。不过，十棵树并没有把方差降到十分之一，柱子也渐渐不再变矮。

</details>
"""

# %% [markdown] tags=["en"]
r"""
Why? The $n$ trees are all made in the same way, so their average has the same mean prediction as any one of them. **Averaging leaves the bias as it was.**

For the variance, let $d_i = f_i - \bar f$ be tree $i$'s distance from that mean. The average's distance is $(d_1 + \cdots + d_n)/n$. Squaring the sum gives $n$ squares, each with a mean of $\sigma^2$, one tree's variance, and $n(n - 1)$ products $d_i d_j$.
Call a product's mean $\rho \sigma^2$. The **correlation** $\rho$ is 0 if the trees err independently, and 1 if they always err alike. Then

$$\text{variance of the average} = \frac{n \sigma^2 + n(n - 1) \rho \sigma^2}{n^2} = \rho \sigma^2 + \frac{1 - \rho}{n}\, \sigma^2.$$

More trees remove the second term, and never the first. Our trees share one training set, and so its accidents: $\rho$ is about 0.44, which solves $0.259 \times (\rho + (1 - \rho)/10) = 0.129$.
This is why a random forest also draws columns at random. That lowers $\rho$, and with it the floor.

## 5. One tree: when, and how big?

With real data you know neither the truth nor the other training sets. But you do have two errors, and they point to the culprit.

| Training error | Validation error | Likely cause | Try |
|:--|:--|:--|:--|
| High | About as high | Bias, or else noise | A larger tree; better columns; boosting |
| Low | Much higher | Variance | A smaller tree; more rows; a forest |

Each of these settings makes a tree smaller, which as a rule lowers its variance and raises its bias. Choose their values on a validation set.

| Setting | What it does | In scikit-learn |
|:--|:--|:--|
| A lower `max_depth` | Lets no branch go deeper | `max_depth` |
| A lower `max_leaves` | Makes only the most useful splits | `max_leaf_nodes` |
| A higher `min_leaf` | Makes each leaf rest on enough rows | `min_samples_leaf` |
| A higher $\alpha$, as in lesson 07 | Grows in full, then cuts the weakest links | `ccp_alpha` |

Here are leaves of at least 5 rows, and then of at least 20. The first does better than any depth limit did; the second overshoots.
"""

# %% [markdown] tags=["zh"]
r"""
为什么？这 $n$ 棵树的生成方式完全相同，所以取平均之后，期望预测与其中任何一棵都一样。**取平均不改变偏差。**

再看方差。记 $d_i = f_i - \bar f$ 为第 $i$ 棵树与期望预测之差，取平均后，这个差就是 $(d_1 + \cdots + d_n)/n$。把和式的平方展开，得到 $n$ 个平方项和 $n(n - 1)$ 个交叉项 $d_i d_j$。平方项的期望是单棵树的方差 $\sigma^2$，交叉项的期望记作 $\rho \sigma^2$。这里的 $\rho$ 是**相关系数**：各棵树独立犯错时为 0，错得完全一样时为 1。于是

$$\text{平均后的方差} = \frac{n \sigma^2 + n(n - 1) \rho \sigma^2}{n^2} = \rho \sigma^2 + \frac{1 - \rho}{n}\, \sigma^2$$

增加树的数量能消去第二项，却动不了第一项。我们的树来自同一个训练集，也就共有它的偶然起伏：由 $0.259 \times (\rho + (1 - \rho)/10) = 0.129$ 可知，$\rho$ 约为 0.44。随机森林之所以还要随机抽取属性，正是为了减小 $\rho$，压低这个下限。

## 5. 单棵树：何时用，长多大

面对真实数据，我们既不知道真实规律，也没有别的训练集。但比较手里的两个误差，就能大致判断问题所在。

| 训练误差 | 验证误差 | 可能的原因 | 可以尝试 |
|:--|:--|:--|:--|
| 高 | 差不多一样高 | 偏差大，或者噪声大 | 更大的树；更好的属性；提升方法 |
| 低 | 高得多 | 方差大 | 更小的树；更多的样本；随机森林 |

下面几个参数都能让树变小，通常会降低方差、增大偏差。具体取值要用验证集来选。

| 参数 | 作用 | scikit-learn 中的名称 |
|:--|:--|:--|
| 减小 `max_depth` | 任何分支都不超过这个深度 | `max_depth` |
| 减小 `max_leaves` | 只做最有用的几次划分 | `max_leaf_nodes` |
| 增大 `min_leaf` | 保证每个叶结点有足够的样本 | `min_samples_leaf` |
| 增大第 07 课的 $\alpha$ | 先完全生长，再剪去最弱的结点 | `ccp_alpha` |

下面先要求每个叶结点至少有 5 个样本，再要求至少有 20 个。前者比任何深度限制的效果都好，后者就过头了。
"""

# %%
parts(min_leaf=5)
parts(min_leaf=20)

# %% tags=["claims"]
assert round((0.129 / 0.259 - 1 / 10) / (1 - 1 / 10), 2) == 0.44
assert measured(min_leaf=5)[2] < by_depth[:, 3].min() < measured(min_leaf=20)[2]

# %% [markdown] tags=["en"]
r"""
So why use a single tree at all? Because accuracy is not the only thing that counts.

| A tree's strengths | Its weaknesses |
|:--|:--|
| A small one can be read, and every prediction explained | Other rows can give quite another tree: high variance |
| It takes numbers, categories and gaps (lessons 08, 09) | It needs many steps for a slope or a slant (lessons 10, 11) |
| Only the order of a column's values matters, so nothing needs scaling | It is flat beyond the data that it saw (lesson 11) |
| It assumes no shape for the truth, and is quick to grow and to ask | It grows greedily, so it may miss the best tree (lesson 03) |

## The trap

**"Bagging makes any model much better."** It worked for full trees, and the stumps began with nearly the same error.

**Predict.** After your guess, average more and more stumps.
"""

# %% [markdown] tags=["zh"]
r"""
既然多棵树取平均往往更准，为什么还要用单棵树？因为精度并不是唯一的考虑。

| 决策树的优点 | 决策树的缺点 |
|:--|:--|
| 小树一目了然，每个预测都能解释 | 换一批样本，树可能面目全非，即方差大 |
| 连续值、离散值和缺失值都能处理（第 08、09 课） | 斜坡和斜的边界要用许多级台阶来逼近（第 10、11 课） |
| 只看属性取值的大小顺序，无须归一化 | 超出训练数据的范围，预测就不再变化（第 11 课） |
| 不必事先假定规律的形式，训练和预测都快 | 贪心生长，未必得到最优的树（第 03 课） |

## 常见误区

**“不管什么模型，做了 Bagging 都会好很多。”** Bagging 对完全生长的树确实有效。单个树桩的误差和单棵完全生长的树差不多，它也能同样受益吗？

**先猜一猜。** 猜完之后，逐步增加取平均的树桩数量。
"""

# %%
dt.guess("15/bagged-stumps", dt.explore(dt.scenes.averaging(max_depth=1)))

# %% tags=["claims"]
stumps = shown(dt.scenes.averaging(max_depth=1))
assert stumps[-1, 3] == 0.473 and (stumps[:, 0].round(2) == 0.19).all()
assert by_depth[0, 3] == 0.481

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Hardly at all. Ten bagged stumps have an error of 0.473, against 0.481 for one stump on the whole training set. (The first bar is higher, since a bootstrap sample misses some rows.) Their bias² stays at 0.19: they all miss the same bends, so their average misses them too.

Averaging cures variance, and a stump has little to cure. That is why a forest's trees are grown deep and left unpruned.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

几乎没有改善。十个树桩做 Bagging，误差是 0.473；直接在整个训练集上生成一个树桩，误差也不过 0.481。（图中第一根柱子更高，是因为采样集漏掉了一部分样本。）偏差² 始终停在 0.19：每个树桩都错过了同样的起伏，平均之后照样错过。

取平均降低的是方差，而树桩的方差本来就小。随机森林里的树之所以要长得深、不剪枝，道理就在这里。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## Exercises

**1.** Split the error at one point into its two parts. Try it by hand on the example first.
"""

# %% [markdown] tags=["zh"]
r"""
## 练习

**1.** 把某一点上的误差分解为两部分。可以先手算一遍题中的例子。
"""

# %%
dt.exercise("write-bias-variance")


# %%
def my_bias_variance(predictions, truth):
    return ...  # replace this line with your code


dt.exercise("write-bias-variance").check(my_bias_variance)

# %% [markdown] tags=["en"]
r"""
**2.** A tree has bias² 1 and variance 8, and the noise is 2. Any two such trees have a correlation of $\rho = 0.25$. What is the expected squared error of one tree, of the average of 6, and of the average of very many?
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 某种树的偏差² 为 1，方差为 8，噪声为 2，任意两棵树的相关系数为 $\rho = 0.25$。单棵树、6 棵树的平均、非常多棵树的平均，期望平方误差各是多少？
"""

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

One tree has $1 + 8 + 2 = 11$. For six, the variance is $0.25 \times 8 + 0.75 \times 8/6 = 3$, so the error is 6. For very many, the variance nears 2 and the error 5. The first six trees bring most of the gain.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

单棵树为 $1 + 8 + 2 = 11$。六棵树的方差为 $0.25 \times 8 + 0.75 \times 8/6 = 3$，误差为 6。树非常多时，方差趋于 2，误差趋于 5。可见大部分收益来自最初的六棵。

</details>
"""

# %% tags=["claims"]
expected = [1 + 0.25 * 8 + 0.75 * 8 / n + 2 for n in (1, 6, np.inf)]
assert expected == [11, 6, 5]

# %% [markdown] tags=["en"]
r"""
**3.** On one table, tree A has a mean squared error of 2 on the training rows and 30 on the validation rows. Tree B has 38 and 40. What ails each, which way would you move its `min_leaf`, and which would you bag?
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 在同一张表上，树 A 的均方误差在训练集上为 2，在验证集上为 30；树 B 则分别为 38 和 40。它们的问题各是什么？各自的 `min_leaf` 应当调大还是调小？哪一棵适合做 Bagging？
"""

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

A fits its own rows far better than new ones, which is variance: raise its `min_leaf`, or bag it. B cannot fit even its own rows, which is bias: lower its `min_leaf`. Noise cannot be B's whole trouble, since A reaches 30 on the same validation rows.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

A 在训练样本上远好于新样本，问题在方差，应当调大 `min_leaf`，或者做 Bagging。B 连训练样本都拟合不好，问题在偏差，应当调小 `min_leaf`。B 的误差不可能全是噪声，因为在同一个验证集上，A 已经做到了 30。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## Concept questions

Pick an answer to each question. Right or wrong, you are told why.
"""

# %% [markdown] tags=["zh"]
r"""
## 概念题

每题选一个答案。不论选对选错，都会告诉你理由。
"""

# %%
dt.quiz(15)

# %% tags=["claims"]
three = np.array([4, 7, 10])
assert int(dt.quiz(15).parts[0].answer) == (three.mean() - 5) ** 2 == 4
assert three.var() == 6 and ((three - 5) ** 2).mean() == 10
assert round(0.3 * 10 + 0.7 * 10 / 1000) == int(dt.quiz(15).parts[2].answer)

# %% [markdown] tags=["en"]
r"""
## Summary

- The expected squared error is bias² + variance + noise. Bias is how far the mean model is from the truth; variance is how much the model changes with the training set.
- A larger tree has less bias and more variance. No model removes the noise.
- Averaging $n$ trees keeps their bias, and leaves a variance of $\rho \sigma^2 + (1 - \rho)\sigma^2 / n$.
- So bag deep trees, not stumps.
- A high training error suggests bias; a wide gap to the validation error suggests variance.

## In the books

Zhou, *Machine Learning*: section 2.5 for the three parts, and section 8.3 for bagging as a way to lower variance. Li Hang, *Statistical Learning Methods*: section 1.4 for a model's size and overfitting.
The sum is exact for the squared error. For the error rate of a classifier the same ideas apply, but the parts do not simply add up.

Bias needs another cure. In the next lesson, each stump is told what the stumps before it got wrong.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 期望平方误差 = 偏差² + 方差 + 噪声。偏差是平均模型与真实规律的差距，方差是模型随训练集变动的程度。
- 树越大，偏差越小，方差越大。噪声是任何模型都消除不了的。
- 对 $n$ 棵树取平均，偏差不变，方差降为 $\rho \sigma^2 + (1 - \rho)\sigma^2 / n$。
- 所以 Bagging 要用深的树，而不是树桩。
- 训练误差高，多半是偏差大；验证误差比训练误差高得多，多半是方差大。

## 对照教材

周志华《机器学习》2.5 节讲偏差-方差分解，8.3 节指出 Bagging 主要降低方差。李航《统计学习方法》1.4 节讲模型复杂度与过拟合。这个分解对平方误差严格成立；对分类的错误率，道理相通，但各部分不能简单相加。

降低偏差，得另想办法。下一课，我们让每个树桩都知道前面的树桩错在了哪里。
"""
